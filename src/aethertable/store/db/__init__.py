"""The database itself: connections, the schema, its upgrades and whole copies."""
