"""The one training engine. It knows nothing of Chinese, of the answers or of any heads."""
