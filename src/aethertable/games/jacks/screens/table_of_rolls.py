"""The Full Table of Rolls, which the rulebook leaves out, computed from the rule."""

from aethertable.games.jacks.characters import JacksSettings
from aethertable.games.jacks.targets import DIFFICULTIES, OUTCOMES, Challenge, outcome


def table_of_rolls() -> tuple[tuple[str, ...], ...]:
    settings = JacksSettings()
    challenges = {name: Challenge(name) for name in DIFFICULTIES}
    beyond = {f"grim +{steps}": Challenge("grim", (("", steps),)) for steps in (1, 2)}
    rows = [("Difficulty", "Target", *(text for text, _ in OUTCOMES.values()))]
    for name, challenge in (*challenges.items(), *beyond.items()):
        target = challenge.target(settings)
        spans = ([n for n in range(1, 21) if outcome(n, target) == key] for key in OUTCOMES)
        rows.append((name.capitalize(), str(target), *map(_range_of, spans)))
    return tuple(rows)


def _range_of(faces: list[int]) -> str:
    return "-".join(map(str, sorted({faces[0], faces[-1]}))) if faces else "none"
