"""The notebook's cards: people, places, things, foes and random tables."""
