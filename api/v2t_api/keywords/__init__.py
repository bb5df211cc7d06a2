"""Routes and schemas for keywords."""
