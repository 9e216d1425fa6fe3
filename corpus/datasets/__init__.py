"""Balancing, splitting, freezing and exporting a dataset."""
