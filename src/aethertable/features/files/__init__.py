"""Characters and cards, to and from files."""
