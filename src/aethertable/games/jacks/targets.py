"""From a difficulty to a target, and from a d20 to one of five outcomes."""

from typing import Literal, NamedTuple, get_args

from aethertable.dice.readers import total
from aethertable.dice.sources import Dice
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.features.common.counters import bounded
from aethertable.games.jacks.characters import JacksSettings
from aethertable.games.jacks.dream import BALANCE, Dream
from aethertable.text.phrases import signed

Difficulty = Literal["simple", "easy", "normal", "hard", "grim"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
STEP = 3
LOWEST_TARGET = 3

OUTCOMES: OutcomeLabels = {
    "chaotic-failure": ("Chaotic failure", "bad"),
    "failure": ("Failure", "poor"),
    "complication": ("Success, with a complication", "mixed"),
    "success": ("Success", "good"),
    "orderly-success": ("Orderly success", "great"),
}
CHAOS_SHIFTS = {"chaotic-failure": 1, "orderly-success": -1}


class Challenge(NamedTuple):
    """A difficulty, and the adjustments to it, each in steps: above 0 is harder."""

    difficulty: Difficulty
    adjustments: tuple[tuple[str, int], ...] = ()

    @property
    def base(self) -> int:
        return STEP * (DIFFICULTIES.index(self.difficulty) + 1)

    def terms(self, settings: JacksSettings) -> list[tuple[str, int]]:
        size = STEP if settings.adjustments == "step" else 1
        return [(why, steps * size) for why, steps in self.adjustments if steps]

    def target(self, settings: JacksSettings) -> int:
        return max(LOWEST_TARGET, self.base + sum(by for _, by in self.terms(settings)))


def decisive_challenge(
    difficulty: Difficulty, aether: tuple[str, int], mark: int, steps: int
) -> Challenge:
    name, rating = aether
    return Challenge(
        difficulty, ((f"{name} {signed(rating)}", -rating), ("the Mark", mark), ("the GM", steps))
    )


def weave_challenge(
    plain: Challenge, ability_level: int | None, specialised: bool, chaos: int
) -> Challenge:
    """Dream Weaving is a decisive roll with three more adjustments."""
    whole_pairs = int((chaos - BALANCE) / 2)  # Toward zero: 9, 10 and 11 give none.
    return Challenge(
        "grim" if ability_level else plain.difficulty,
        (
            (f"ability level {ability_level}", (ability_level or 1) - 1),
            *plain.adjustments,
            ("specialisation", -specialised),
            (f"chaos {chaos}", -whole_pairs),
        ),
    )


def terms_in_words(terms: list[tuple[str, int]]) -> list[str]:
    return [f"{signed(by)} for {why}" for why, by in terms if by]


def terms_as_steps(terms: list[tuple[str, int]]) -> list[tuple[str, str]]:
    return [(why[0].upper() + why[1:], signed(by)) for why, by in terms if by]


def outcome(face: int, target: int) -> str:
    if face == 1:
        return "chaotic-failure"
    if face == 20:
        return "orderly-success"
    if face < target:
        return "failure"
    return "complication" if face < target + STEP else "success"


def decisive_roll(dice: Dice, target: int, why: str = "") -> str:
    return outcome(dice.roll(1, 20, total, why), target)


def chaos_after(chaos: int, result: str) -> int:
    return bounded(Dream, "chaos", chaos + CHAOS_SHIFTS.get(result, 0))
