"""The detector of Zhao et al. (2024), section 4."""
