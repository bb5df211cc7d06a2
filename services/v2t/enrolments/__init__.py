"""Footage of a subject whose words are known."""
