"""What a person needs to watch a clip: a copy that browsers play, and where the mouth is in each frame."""
