"""Reports made from the rules and the log: odds, journals, exports and statistics."""
