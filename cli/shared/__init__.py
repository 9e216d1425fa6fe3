"""The options and printing that several commands share."""
