"""Answering a question, such as the GM's call for a roll."""
