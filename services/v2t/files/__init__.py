"""Originals and models: hashed, stored once and never changed."""
