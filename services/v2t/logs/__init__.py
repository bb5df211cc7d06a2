"""The log of each process. It never holds footage, words, the names of files or secrets."""
