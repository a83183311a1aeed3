"""The live stream, which keeps pages and programs up to date with a table."""
