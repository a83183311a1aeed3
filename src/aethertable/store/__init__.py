"""The log in SQL, its migrations and backups, and export files."""
