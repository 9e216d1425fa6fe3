"""Getting questions to annotators and their answers back, exactly once."""
