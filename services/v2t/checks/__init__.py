"""The check of a subject's enrolments before training."""
