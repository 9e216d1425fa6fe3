"""The sieve: a small network that scores a whole corpus in seconds, and needs no download."""
