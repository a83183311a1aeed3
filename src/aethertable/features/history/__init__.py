"""Undo, redo and reveal. Their rules need the whole log, so they are in `engine.history`."""
