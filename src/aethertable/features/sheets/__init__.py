"""What characters and cards have in common: both are sheets."""
