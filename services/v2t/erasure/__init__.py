"""Erasing a clip, a subject or a case, with everything that was made from it."""
