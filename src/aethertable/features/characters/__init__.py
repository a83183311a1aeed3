"""Making, correcting and removing characters."""
