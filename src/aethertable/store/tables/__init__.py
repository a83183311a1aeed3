"""The rows that belong to a table: its head, log, tokens, pictures and uploads."""
