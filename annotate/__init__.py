"""Rounds, Label Studio and agreement."""
