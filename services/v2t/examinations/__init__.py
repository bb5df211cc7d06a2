"""What transcriptions, searches and comparisons share: a model put to footage whose words are unknown."""
