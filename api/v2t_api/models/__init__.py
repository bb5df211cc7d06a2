"""Routes and schemas for models."""
