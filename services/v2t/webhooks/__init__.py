"""Signed notices that a job has ended, sent to destinations that an admin has registered."""
