"""The commands that bring in texts, records and words, and search them."""
