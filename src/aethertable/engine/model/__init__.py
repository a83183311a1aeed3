"""The data: records, the state that they make up, and the entries of the log."""
