"""A report for a reader who is no specialist: what it says, and how it is set as text or as a PDF."""
