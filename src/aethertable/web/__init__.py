"""The web table and the JSON API."""
