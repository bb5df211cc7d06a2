"""From a recording and its transcript to takes whose words are known."""
