"""Seats: joining, leaving and returning, and handing over the GM's seat."""
