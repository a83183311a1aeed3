"""The rules engine. It knows no particular game, and reads and writes no files."""
