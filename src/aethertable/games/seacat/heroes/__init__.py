"""The moves on a hero's sheet: creation, skills, tests, wounds, items and known spells."""
