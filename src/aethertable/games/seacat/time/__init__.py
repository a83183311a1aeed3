"""Everything that takes game time: rounds, the calendar, study and hacking."""
