"""A table's name, and its game's settings."""
