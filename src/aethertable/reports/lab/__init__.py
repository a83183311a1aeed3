"""The odds lab: computes the odds of dice or of a move, and lays them out."""
