"""A model measured on footage with known words from a real camera."""
