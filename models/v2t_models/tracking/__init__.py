"""Frame-to-frame tracking with person-specific linear predictors."""
