"""Turns the fields and saved rolls that a group has added by hand into a game file."""
