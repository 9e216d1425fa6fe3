"""The label scheme, lexicon, readers, matching and balancing. No database, network or torch."""
