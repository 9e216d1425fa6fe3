"""A language model behind an OpenAI-compatible address, as one more model."""
