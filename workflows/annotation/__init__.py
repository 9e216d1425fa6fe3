"""The commands that ask annotators, and settle their answers."""
