"""The table as it stands: sheets, the board, open questions and the guide."""
