"""Checking the audit log, and every stored file and result against it, while the service runs."""
