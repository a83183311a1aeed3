"""Storage: the database and its migrations, backups, and export files."""
