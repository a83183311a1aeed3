"""Telling each open screen and chat channel what has happened at its table."""
