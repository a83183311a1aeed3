"""The connection to Discord: logging in, taking interactions and sending replies."""
