"""Routes that erase."""
