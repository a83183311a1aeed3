"""A stand-in for Discord, on loopback, and people who use it."""
