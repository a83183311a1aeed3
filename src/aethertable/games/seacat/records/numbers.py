"""The numbers and the dice that the rules take from the game's file."""

from typing import Literal, NamedTuple, get_args

from aethertable.dice.readers import total
from aethertable.dice.sources import Dice
from aethertable.rulesets.model import Rules

Difficulty = Literal["trivial", "easy", "moderate", "hard", "very-hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Handful(NamedTuple):
    number: int
    sides: int

    @classmethod
    def named(cls, rules: Rules, name: str) -> "Handful":
        return cls(rules.number(f"{name} dice"), rules.number(f"{name} die sides"))

    def roll(self, dice: Dice, why: str) -> int:
        return dice.roll(self.number, self.sides, total, why)

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"
