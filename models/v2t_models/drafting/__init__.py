"""A first transcript from the sound, by a local Whisper model, for the operator to correct."""
