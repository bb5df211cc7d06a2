"""The experiments of the two papers, on any footage with known words."""
