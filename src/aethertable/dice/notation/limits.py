"""How large a roll may be."""

from aethertable.dice.expressions import tree
from aethertable.dice.expressions.rolls import value_of
from aethertable.refusal import Refusal

MOST_CHARACTERS = 500
MOST_BRACKETS = 20
MOST_ROLLS = 100
MOST_DICE = 1_000
MOST_SIDES = 10_000
MOST_THROWS = 50_000
"""The limit on the expected number of dice thrown, counting explosions and rerolls."""
MOST_TOTAL = 10**15


def largest(term: tree.Term) -> int:
    """Return an upper bound on the size of a term's total. Refuses a term that is too large."""
    return _bounds(term)[0]


def require_small(*numbers: int) -> None:
    if max(numbers) > MOST_TOTAL:
        raise Refusal("limit", f"A total can be at most {MOST_TOTAL:,}.")


def _bounds(term: tree.Term) -> tuple[int, int]:
    """Bound a term's numerator and denominator. Every step must be within the limit."""
    bounds = _unchecked_bounds(term)
    require_small(*bounds)
    return bounds


def _unchecked_bounds(term: tree.Term) -> tuple[int, int]:
    match term:
        case int():
            return term, 1
        case tree.TensAndUnits(sides):
            return 11 * sides, 1
        case tree.VariablePool(_, pool):
            return _bounds(pool)
        case tree.Pool():
            grows = any(map(tree.adds_dice, term.modifiers))
            dice = term.number * (tree.EXPLOSION_DEPTH + 1 if grows else 1)
            most = 1 if term.counting else max(-term.value_range[0], term.value_range[-1])
            return dice * most, 1
        case tree.Function(name, terms):
            tops, bottoms = zip(*map(_bounds, terms), strict=True)
            return max(tops), 1 if name in tree.ROUNDINGS else max(bottoms)
        case tree.Operation(sign, left, right):
            # These are the bounds of two fractions, a/b and c/d.
            (a, b), (c, d) = _bounds(left), _bounds(right)
            if sign == "/":
                divisor = 1 if tree.has_dice(right) else abs(int(value_of(right)))
                return -(-a // divisor), 1
            products = {"*": a * c, "exact /": a * d}
            return products.get(sign, a * d + c * b), b * (c if sign == "exact /" else d)
    return _bounds(term.term)
