"""Resumable uploads by tus 1.0.0, with its extensions for creation, expiration, termination and checksums."""
