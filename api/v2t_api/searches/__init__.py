"""Routes and schemas for searches."""
