"""Foes and attacks. The rounds of a conflict are in `time`."""
