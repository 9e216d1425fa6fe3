"""The ways of choosing a round, and the probabilities that they record."""
