"""Stored tables in play: tokens, commits, and the listeners that follow them."""
