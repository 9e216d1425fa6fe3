"""Any language written with spaces: its sentences, tokens and lemmas, from libraries."""
