"""Seats and watchers that belong to a chat service's accounts and channels."""
