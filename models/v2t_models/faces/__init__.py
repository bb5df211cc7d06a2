"""Faces and first landmarks, from generic models that know nobody in particular."""
