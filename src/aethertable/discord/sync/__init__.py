"""What the bot posts unasked, to keep each channel up to date with its table."""
