"""The lead's pages in a browser. Like `cli`, they are only a front for the workflows."""
