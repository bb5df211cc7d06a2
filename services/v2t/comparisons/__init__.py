"""Disputed words: competing phrases for one stretch of a clip."""
