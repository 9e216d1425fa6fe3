"""The quick model: a frozen encoder, its cache, a light head, and scores with no labels."""
