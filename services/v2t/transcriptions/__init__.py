"""The words and lattices read from a clip."""
