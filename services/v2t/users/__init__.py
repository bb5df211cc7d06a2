"""People and programs that call the service, and their keys."""
