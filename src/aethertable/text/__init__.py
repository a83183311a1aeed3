"""Matching, wording, searching and merging text."""
