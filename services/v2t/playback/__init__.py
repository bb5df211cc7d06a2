"""Parts of a clip for watching, each made when it is first asked for."""
