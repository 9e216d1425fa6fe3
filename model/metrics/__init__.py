"""How well predictions match decisions."""
