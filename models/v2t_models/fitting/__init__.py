"""Fitting a person's active appearance model to pictures."""
