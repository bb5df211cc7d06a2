"""Results as files. A doubtful word is never plain fact in any of them."""
