"""Words: how they are spelled and said, and which may follow which."""
