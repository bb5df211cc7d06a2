"""Scoring the reader on footage whose words are known."""
