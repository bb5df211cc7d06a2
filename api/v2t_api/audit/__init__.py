"""Routes and schemas for the audit log."""
