"""Inputs for tests: pictures, files, dice notation and prepared tables."""
