"""The people whose lips are learned, as the operator labels them."""
