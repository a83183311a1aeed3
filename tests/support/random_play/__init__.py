"""Seeded random play, and the checks that follow each move."""
