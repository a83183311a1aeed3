"""State, entries, moves, questions and undo. It names no game or tool, and does no I/O."""
