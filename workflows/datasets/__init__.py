"""The commands that freeze and export a dataset."""
