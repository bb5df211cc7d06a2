"""Routes and schemas for comparisons."""
