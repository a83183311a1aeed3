"""The log as a seat reads it: entries, evenings, filters and recaps."""
