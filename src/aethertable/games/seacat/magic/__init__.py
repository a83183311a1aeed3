"""Casting a spell: its price, its danger, and the spells that stay active afterwards."""
