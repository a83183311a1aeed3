"""Filling in the numbers and the random tables that a game file leaves to the book."""
