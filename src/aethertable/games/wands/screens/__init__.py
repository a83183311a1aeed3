"""What the game shows: its forms, sheets, guide and rules reference."""
