"""Routes and schemas for checks of enrolments."""
