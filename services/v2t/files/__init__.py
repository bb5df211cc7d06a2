"""Originals, models and scores: hashed, stored once and never changed."""
