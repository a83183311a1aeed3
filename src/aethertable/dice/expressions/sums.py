"""The arithmetic that makes exact odds fast: sums of many dice, and of the best few."""

from collections.abc import Callable
from math import comb

from aethertable.dice.odds import Odds
from aethertable.refusal import Refusal

MOST_STEPS = 5_000_000
MOST_BITS = 13_000
"""Python will not print a whole number much longer than this."""


class Budget:
    """A limit on work. Work is charged before it is done, so that a refusal comes quickly."""

    def __init__(self, steps: float = MOST_STEPS) -> None:
        self._left = steps

    def spend(self, operations: float, bits: float = 0) -> None:
        """Charge for operations on whole numbers of about `bits` bits."""
        self._left -= operations * (1 + bits / 500)
        if self._left < 0:
            raise self.exhausted()

    def check_size(self, bits: float) -> None:
        if bits > MOST_BITS:
            raise self.exhausted()

    @staticmethod
    def exhausted() -> Refusal:
        return Refusal(
            "too-much-work",
            "Exact odds for that would take too long; a simulation can estimate them.",
            "simulate",
        )


def sum_of_many(die: Odds[int], count: int, budget: Budget) -> Odds[int]:
    """Return the odds of the sum of `count` like dice: the die's polynomial Q, to that power.

    P = Q^n satisfies Q·P' = n·Q'·P, which gives each coefficient of P from those before it.
    Multiplying both sides by (1 − x)² cancels runs of equal weights, so that a plain die of any
    size needs three terms.
    """
    if count == 1:
        return die
    lowest, highest = min(die.ways), max(die.ways)
    length, bits = (highest - lowest) * count + 1, die.total.bit_length() * count
    budget.check_size(bits)
    budget.spend(10 * (length + highest - lowest), bits)
    q = [die.ways.get(value, 0) for value in range(lowest, highest + 1)]
    slope = [count * power * weight for power, weight in enumerate(q)]
    terms = min(_terms(q, slope), _terms(_second_difference(q), _second_difference(slope)), key=len)
    budget.spend(len(terms) * length * (1.5 + die.total.bit_length() / 100), bits)
    reach = terms[-1][0] if terms else 0
    p = [0] * reach + [q[0] ** count]
    for m in range(1, length):
        p.append(sum([(c - u * m) * p[-back] for back, c, u in terms]) // (q[0] * m))
    ways = {value: n for value, n in enumerate(p[reach:], lowest * count) if n}
    return Odds(ways, die.total**count)


def _second_difference(polynomial: list[int]) -> list[int]:
    """Multiply a polynomial by (1 − x)²."""
    padded = [0, 0, *polynomial, 0, 0]
    return [a - 2 * b + c for a, b, c in zip(padded, padded[1:], padded[2:], strict=False)]


def _terms(q: list[int], slope: list[int]) -> list[tuple[int, int, int]]:
    pairs = enumerate(zip(q, slope, strict=True))
    return [(back, v + u * back, u) for back, (u, v) in pairs if back and (u or v)]


def sum_of_ranks(
    die: Odds[int], count: int, ranks: range, score: Callable[[int], int], budget: Budget
) -> Odds[int]:
    """Return the odds of the summed scores at `ranks`, when `count` like dice are sorted upward.

    Dice are dealt to each face in turn, starting from the end nearer the ranks, until the ranks
    are filled. The ways to reach every sum are packed side by side into one long integer, so
    that adding to all the sums is one shift.
    """
    faces = sorted(die.ways)
    if count - ranks.start < ranks.stop:
        faces, ranks = faces[::-1], range(count - ranks.stop, count - ranks.start)
    scores = [score(face) for face in faces]
    least, stop = min(scores), ranks.stop
    budget.check_size(die.total.bit_length() * count)
    total = die.total**count
    width, slots = total.bit_length() // 8 + 1, (max(scores) - least) * len(ranks) + 1
    budget.spend(len(faces) * stop * (stop + 5) * 3, slots * width / 3 + width * width / 8)
    budget.spend(10 * slots, 8 * width)

    dealt, filled, beyond = [1] + [0] * (stop - 1), 0, die.total
    for face, points in zip(faces, scores, strict=True):
        weight, shift = die.ways[face], 8 * width * (points - least)
        beyond -= weight
        after = [0] * stop
        for placed, packed in enumerate(dealt):
            if not packed:
                continue
            left, counts_from = count - placed, max(placed, ranks.start)
            filling = (weight + beyond) ** left
            for here in range(stop - placed):
                ways = comb(left, here) * weight**here
                filling -= ways * beyond ** (left - here)
                if beyond:
                    counted = placed + here - counts_from
                    ways *= packed
                    after[placed + here] += ways << shift * counted if counted > 0 else ways
            filled += packed * filling << shift * (stop - counts_from)
        dealt = after

    data = filled.to_bytes(slots * width, "little")
    unpacked = (
        int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)
    )
    return Odds({value: n for value, n in enumerate(unpacked, least * len(ranks)) if n}, total)
