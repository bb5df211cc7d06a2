"""Frames and their timestamps."""
