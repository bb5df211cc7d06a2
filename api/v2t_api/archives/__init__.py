"""Routes and schemas for zips of enrolments."""
