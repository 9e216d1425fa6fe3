"""Random histories of a small project, played on the real commands and on the plain rules at once."""
