"""What a rule is written with: moves, questions, and the turn that records their effects."""
