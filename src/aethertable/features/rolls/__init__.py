"""Free dice, which no rule covers. A saved roll is a field, and is in `fields`."""
