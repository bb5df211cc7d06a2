"""Replies that are kept under an `Idempotency-Key`, so that a repeated request does its work once."""
