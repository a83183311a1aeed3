"""The table's spell library: writing spells, reading their effects, and CSV files."""
