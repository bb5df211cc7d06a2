"""Cases: every other record belongs to one, and is seen only by its members."""
