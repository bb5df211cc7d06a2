"""What cameras and recorders do to a face, so that training can see it."""
