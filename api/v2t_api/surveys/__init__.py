"""Routes and schemas for surveys."""
