"""Routes and schemas for landmarks."""
