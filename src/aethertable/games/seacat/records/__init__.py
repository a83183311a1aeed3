"""The records that every part of Seacat shares: heroes, items, spells and the calendar."""
