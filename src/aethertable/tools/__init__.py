"""What every table has: seats, talk, clocks, free dice and corrections. It names no game."""
