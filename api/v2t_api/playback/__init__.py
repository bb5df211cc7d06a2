"""Routes and schemas for watching a clip."""
