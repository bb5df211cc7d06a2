"""From lattices to the words that are reported, and those that are withheld."""
