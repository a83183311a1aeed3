"""A table in memory: the whole of it, and the part that one seat may see."""
