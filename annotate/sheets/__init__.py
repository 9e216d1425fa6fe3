"""Rounds on spreadsheets, for people who work offline."""
