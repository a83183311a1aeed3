"""Changing the text of a game file, with its comments, order and layout kept."""
