"""The files in which a dataset leaves the project."""
