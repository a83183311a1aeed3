"""Importing notes as cards, and exporting and importing characters."""
