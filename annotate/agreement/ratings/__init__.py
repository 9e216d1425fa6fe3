"""Tables of ratings, in each layout that people keep them in."""
