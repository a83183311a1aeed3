"""Sources of faces, readers of pools, and exact odds."""
