"""The same questions, put to each library as its own documentation advises.

Each function takes its imported library and gives a list of distributions.
"""

from itertools import product

SPELLS = {"brass": 2, "silver": 4, "gold": 6, "resurrection": 10, "teleport": 12}
SWEEP = list(product(SPELLS, range(5), range(1, 5)))
"""Spell, Wits and Channel: 100 cells, each with an outcome and the Stress after resisting."""


def graded(second, best):
    if best == 6:
        return "critical" if second == 6 else "success"
    return "partial" if best > 3 else "failure"


def resisted(cost, second, best):
    return 1 if second == 6 else max(1, cost - best)


def drifted(chaos, step):
    return min(20, max(0, chaos + step))


def ours(odds):
    def total(text):
        return lambda: [odds(text)["total"]]

    def cell(spell, wits, channel):
        profession = "surgeon" if spell == "resurrection" else "wavebinder"
        sheet = {"profession": profession, "wits": wits, "channel": channel}
        figures = odds("hoist", "cast", spell=spell, payment="resist", **sheet)
        return figures["outcome"], figures["stress"]

    return {text: total(text) for text in ("4d6kh3", "20d6kh10", "100d6", "10d10!", "1000d6")} | {
        "criticals": lambda: [odds("hoist", "roll", pool=n)["outcome"] for n in range(1, 11)],
        "sweep": lambda: [figure for each in SWEEP for figure in cell(*each)],
        "chaos": lambda: [odds("jacks", "drift", rolls=50)["chaos"]],
    }


def _with_pools(read):
    """Make the two cases that read a pool's best two dice. Each pool is counted once."""

    def sweep():
        pools = {count: read(count) for count in range(1, 7)}
        return [
            figure
            for spell, wits, channel in SWEEP
            for figure in (
                pools[channel](graded),
                pools[2 + wits](lambda *top, cost=SPELLS[spell]: resisted(cost, *top)),
            )
        ]

    return {"criticals": lambda: [read(count)(graded) for count in range(1, 11)], "sweep": sweep}


def icepool(lib):
    def read(count):
        top = lib.d6.pool(count).highest(2).expand()
        return lambda rule: top.map(lambda faces: rule(*(0, *faces)[-2:]), star=False)

    def chaos():
        step = lib.Die({-1: 1, 0: 18, 1: 1})
        return [lib.map(drifted, lib.Die([10]), step, repeat=50)]

    return _with_pools(read) | {
        "4d6kh3": lambda: [lib.d6.highest(4, 3)],
        "20d6kh10": lambda: [lib.d6.highest(20, 10)],
        "100d6": lambda: [100 @ lib.d6],
        "10d10!": lambda: [10 @ lib.d10.explode(depth=20)],
        "1000d6": lambda: [1000 @ lib.d6],
        "chaos": chaos,
    }


def dyce(lib):
    def read(count):
        top = list((count @ lib.P(6)).rolls_with_counts(slice(-2, None)))
        return lambda rule: lib.H.from_counts(
            (rule(*(0, *faces)[-2:]), ways) for faces, ways in top
        )

    def chaos():
        scale, step = lib.H({10: 1}), lib.H({-1: 1, 0: 18, 1: 1})
        for _ in range(50):
            scale = scale.apply(drifted, step)
        return [scale]

    return _with_pools(read) | {
        "4d6kh3": lambda: [(4 @ lib.P(6)).at(slice(-3, None))],
        "20d6kh10": lambda: [(20 @ lib.P(6)).at(slice(-10, None))],
        "100d6": lambda: [100 @ lib.H(6)],
        "10d10!": lambda: [10 @ lib.explode_n(lib.H(10), n=20)],
        "1000d6": lambda: [1000 @ lib.H(6)],
        "chaos": chaos,
    }
