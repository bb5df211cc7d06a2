"""From state scores to lattices."""
