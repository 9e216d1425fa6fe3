"""What English has beyond other languages written with spaces: a tagger, and described words."""
