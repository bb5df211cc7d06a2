"""Routes and schemas for validations."""
