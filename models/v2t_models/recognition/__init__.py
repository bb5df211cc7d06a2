"""Hidden Markov models of speech units, and the scores of their states."""
