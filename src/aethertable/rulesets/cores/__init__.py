"""Where a built-in game's Python, its core, meets the game file that stands on it."""
