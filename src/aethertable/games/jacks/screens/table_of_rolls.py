"""The Full Table of Rolls, which the rulebook leaves out, worked out from the file's bands."""

from itertools import groupby

from aethertable.engine.rules.reference import Rows
from aethertable.games.jacks.characters import JacksSettings
from aethertable.games.jacks.targets import DECISIVE, DIFFICULTIES, Challenge, by_face
from aethertable.rulesets.cores.play import band_labels
from aethertable.rulesets.model import Rules


def table_of_rolls(rules: Rules) -> Rows:
    settings, labels = JacksSettings(), band_labels(rules, DECISIVE)
    named = {str(name): Challenge(rules, settings, name) for name in DIFFICULTIES}
    named |= {f"grim +{n}": Challenge(rules, settings, "grim", (("", n),)) for n in (1, 2)}
    rows = [("Difficulty", "Target", *(text for text, _ in labels.values()))]
    for name, challenge in named.items():
        spans: dict[str, list[str]] = {key: [] for key in labels}
        for key, run in groupby(by_face(challenge.throw).items(), lambda each: each[1].key):
            first, *others = (face for face, _ in run)
            spans[key].append(f"{first}-{others[-1]}" if others else str(first))
        cells = (", ".join(each) or "none" for each in spans.values())
        rows.append((name.capitalize(), str(challenge.target), *cells))
    return tuple(rows)
