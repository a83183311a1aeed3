"""The forms for each part of a game file, as data."""
