"""Backups. Their records are a SQLite file, whichever database they are from or are restored to."""
