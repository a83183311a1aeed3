"""The log, what each seat may read of it, and the moves that revise it, such as undo."""
