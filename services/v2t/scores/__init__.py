"""The state scores of each face in each clip, kept so that a model tracks it once."""
