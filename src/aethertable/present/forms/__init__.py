"""A move's form: which fields it asks for, and what the move would do."""
