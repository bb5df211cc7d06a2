"""How keywords are said, and how well a model may find them."""
