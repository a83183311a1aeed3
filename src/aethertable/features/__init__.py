"""What every table has, whichever game it plays."""
