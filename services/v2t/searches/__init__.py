"""Keyword searches, with their hits and what they covered."""
