"""The faces in a clip."""
