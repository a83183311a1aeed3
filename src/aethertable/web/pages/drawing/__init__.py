"""Draws a table as regions of HTML, for a first load and for live updates."""
