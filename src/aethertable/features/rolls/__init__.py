"""Dice that no game's rule covers: free rolls and saved rolls."""
