"""Routes and schemas for enrolments."""
