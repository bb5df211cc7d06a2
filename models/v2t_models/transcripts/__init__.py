"""A transcript, as it was typed or exported, to the script of who said what."""
