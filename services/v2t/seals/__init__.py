"""What a result was made from, and the hashes that show it has not changed since."""
