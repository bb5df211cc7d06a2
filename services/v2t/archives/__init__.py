"""Many enrolments in one zip."""
