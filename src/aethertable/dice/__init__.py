"""Dice: rolling them, parsing their notation, and computing exact odds."""
