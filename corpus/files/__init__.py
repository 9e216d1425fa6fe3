"""Reading and writing users' tables and records."""
