"""Running a move's rule, to get the entry that goes in the log."""
