"""The commands that train and use models."""
