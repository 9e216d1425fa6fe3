"""Encoders and detectors. They take and return plain records, so they need no database."""
