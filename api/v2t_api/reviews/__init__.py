"""Routes and schemas for reviews and people's own readings."""
