"""Looking for chosen words, and weighing disputed ones, against all other speech."""
