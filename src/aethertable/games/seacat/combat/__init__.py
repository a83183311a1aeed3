"""Foes, attacks and initiative. The rounds of a conflict are in `time`."""
