"""Backups: taking them, thinning them out and restoring from them."""
