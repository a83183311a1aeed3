"""Export files: writing them, and checking them before they are imported."""
