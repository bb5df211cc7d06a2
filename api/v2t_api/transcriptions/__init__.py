"""Routes and schemas for transcriptions."""
