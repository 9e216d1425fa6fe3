"""The systems that Zhao et al. (2024, section 5.2) compare their detector with, a file each.

A `Tagger` finds the sensory words of a passage. A `Classifier` gives a marked word's two modalities.
"""
