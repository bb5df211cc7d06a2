"""Working a result out again from the originals, and setting it beside the one that is stored."""
