"""What people make of the footage and of the machine's results. It is kept beside them, never over them."""
