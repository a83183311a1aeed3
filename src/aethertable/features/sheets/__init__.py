"""What characters and cards have in common."""
