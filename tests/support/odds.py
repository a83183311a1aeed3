"""Results from icepool, the independent check of our odds."""

from fractions import Fraction


def fractions(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}
