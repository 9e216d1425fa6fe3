"""What a linguist computes from decided occurrences."""
