"""A subject's trained lip models."""
