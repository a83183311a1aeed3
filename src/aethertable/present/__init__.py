"""What one seat sees, in a shape that the web, the terminal and Discord can all draw."""
