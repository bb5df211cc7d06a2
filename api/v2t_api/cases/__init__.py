"""Routes and schemas for cases."""
