"""Routes and schemas for subjects."""
