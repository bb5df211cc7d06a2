"""What footage with known words, which training did not fit, shows about a model."""
