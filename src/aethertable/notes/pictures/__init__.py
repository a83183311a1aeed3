"""Decoding the pictures that people send, and encoding our own copies."""
