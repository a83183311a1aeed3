"""What is worked out from rules and logs for people to read: odds, journals and statistics."""
