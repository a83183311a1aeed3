"""Convert results from icepool, the library against which our odds are checked."""

from fractions import Fraction


def fractions(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}
