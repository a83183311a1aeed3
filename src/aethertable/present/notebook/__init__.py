"""The notebook as a seat reads it: its cards, their links, and search."""
