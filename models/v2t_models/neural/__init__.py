"""A small network of one person's mouth, which scores the same HMM states as the mixtures do."""
