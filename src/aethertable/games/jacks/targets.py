"""From a difficulty to a target, and from a die to one of the file's bands."""

from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from aethertable.dice.odds import Odds
from aethertable.dice.readers import total
from aethertable.engine.rules.turn import Turn
from aethertable.games.jacks.characters import Jack, JacksSettings
from aethertable.rulesets.cores.play import band_for, tell_band
from aethertable.rulesets.model import OutcomeRule, Rules
from aethertable.text.phrases import signed

Difficulty = Literal["simple", "easy", "normal", "hard", "grim"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
DECISIVE, WAKE_CHECK = "Decisive roll", "Wake check"
DIE = "Sides of the die"

Terms = list[tuple[str, int]]


class Throw(NamedTuple):
    """One die against a target, which is read by some of the file's bands."""

    rules: Rules
    bands: str
    target: int

    def odds(self) -> Odds[str]:
        return self.faces().map(lambda face: by_face(self)[face].key)

    def faces(self) -> Odds[int]:
        return Odds(dict.fromkeys(by_face(self), 1), len(by_face(self)))

    def make(self, turn: Turn, jack: Jack, why: str, working: str, rule: str) -> None:
        face = turn.dice.roll(1, self.rules.number(DIE), total, why)
        tell_band(turn, jack, by_face(self)[face], working, rule, roll=face, target=self.target)


@lru_cache(maxsize=1_024)
def by_face(throw: Throw) -> dict[int, OutcomeRule]:
    rules, bands, target = throw
    faces = range(1, rules.number(DIE) + 1)
    return {face: band_for(rules, bands, roll=face, target=target) for face in faces}


class Challenge(NamedTuple):
    """A difficulty, and the adjustments to it, each in steps: above 0 is harder."""

    rules: Rules
    settings: JacksSettings
    difficulty: Difficulty
    adjustments: tuple[tuple[str, int], ...] = ()

    @property
    def base(self) -> int:
        return self.rules.number(f"{self.difficulty} target")

    @property
    def terms(self) -> Terms:
        size = self.rules.number("Size of a step") if self.settings.adjustments == "step" else 1
        return [(why, steps * size) for why, steps in self.adjustments]

    @property
    def target(self) -> int:
        return max(self.rules.number("Lowest target"), self.base + sum(by for _, by in self.terms))

    @property
    def throw(self) -> Throw:
        return Throw(self.rules, DECISIVE, self.target)

    def adjusted(self, aether: str, rating: int, mark: int, steps: int) -> "Challenge":
        own = f"{aether} {signed(rating)}", -rating
        return self._replace(adjustments=(own, ("the Mark", mark), ("the GM", steps)))

    def woven(self, ability_level: int | None, specialised: bool, chaos: int) -> "Challenge":
        """Dream Weaving is a decisive roll with three more adjustments."""
        number = self.rules.number
        each = number("Chaos for each step")
        # This rounds toward zero, so that chaos counts alike on both sides of the balance.
        whole_steps = int((chaos - number("Balanced chaos")) / each) if each else 0
        return self._replace(
            difficulty="grim" if ability_level else self.difficulty,
            adjustments=(
                (f"ability level {ability_level}", (ability_level or 1) - 1),
                *self.adjustments,
                ("specialisation", -specialised * number("Steps for a specialisation")),
                (f"chaos {chaos}", -whole_steps),
            ),
        )


def terms_in_words(terms: Terms) -> list[str]:
    return [f"{signed(by)} for {why}" for why, by in terms if by]


def terms_as_steps(terms: Terms) -> list[tuple[str, str]]:
    return [(why[0].upper() + why[1:], signed(by)) for why, by in terms if by]
