"""Files that arrive in pieces, over many requests. They are not evidence until they are used."""
