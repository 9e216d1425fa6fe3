"""The Label Studio server: running one, talking to one, and what it shows."""
