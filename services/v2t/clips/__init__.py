"""Uploaded video."""
