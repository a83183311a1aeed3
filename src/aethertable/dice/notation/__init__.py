"""Parsing the dice notation that people type, such as 4d6kh3+1."""
