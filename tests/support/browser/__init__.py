"""Driving a browser, and the bad network between it and the server."""
