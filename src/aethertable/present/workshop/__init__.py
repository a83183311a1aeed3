"""The forms for a game file. They are drawn from its text, and each edit gives a new text."""
