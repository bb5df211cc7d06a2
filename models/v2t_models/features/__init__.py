"""From tracked faces to feature vectors: the active appearance model and HiLDA."""
