"""Routes and schemas for clips."""
