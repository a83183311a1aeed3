"""Dice expressions: their parse tree, rolling them, and their odds."""
