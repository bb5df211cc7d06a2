"""Routes for results as files."""
