"""The odds lab's queries. They run the same rules as play does."""

from typing import Annotated, Any, NamedTuple

from aethertable.dice.odds import Odds, chain, odds_of
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.rules.queries import Query
from aethertable.games.seacat.heroes.d20_tests import CORRUPTION
from aethertable.games.seacat.magic.casts import escapes_corruption
from aethertable.games.seacat.magic.danger import Attempt
from aethertable.games.seacat.records.heroes import MagicCost, SeacatSettings
from aethertable.games.seacat.time.hacking import BARRING, ROWS, hacking_test, roll_hack, roll_weeks

Bonus = Annotated[int, OptionSpec("All that is added to the d20", least=-50, most=50)]


class CastOdds(Query, tag="cast"):
    """The price of casting an understood spell, and the chance of corruption."""

    power: Annotated[int, OptionSpec("That of the cast", most=99)] = 1
    magic_cost: MagicCost = 2
    level: Annotated[int, OptionSpec("Power above it is dangerous", most=99)] = 0
    bonus: Bonus = 0
    unskilled: Annotated[bool, OptionSpec("The hero lacks the spell's skill")] = False
    dangerous: Annotated[bool, OptionSpec("The spell is tagged so")] = False
    imbue: Annotated[bool, OptionSpec("It is a focus spell, and imbued")] = False

    readings = {"corruption": {"corrupted": CORRUPTION[False], "unharmed": CORRUPTION[True]}}
    examples = {"Corruption by power and level": "power=1..6&level=0..5"}

    def figures(self, settings: SeacatSettings) -> dict[str, Odds[Any]]:
        attempt = Attempt(
            self.power,
            self.magic_cost,
            self.level,
            skilled=not self.unskilled,
            tagged=self.dangerous,
            imbued_focus=self.imbue,
            corruption_bonuses=(("bonus", self.bonus),),
        )
        safe = odds_of(escapes_corruption, attempt, settings)
        return {
            "corruption": safe.map(lambda passed: "unharmed" if passed else "corrupted"),
            "price": Odds({attempt.price: 1}, 1),
        }


class HackOdds(Query, tag="hack"):
    """The row of the hacking table that one test lands on."""

    bonus: Bonus = 0
    insight: Annotated[bool, OptionSpec("The last try landed on 12-15, which gives [+]")] = False

    readings = {"row": {row: (f"{row}: {text}", tone) for row, (text, tone) in ROWS.items()}}

    def figures(self, settings: SeacatSettings) -> dict[str, Odds[Any]]:
        test = hacking_test((("bonus", self.bonus),), self.insight)
        return {"row": odds_of(roll_hack, test, settings)}


class _Effort(NamedTuple):
    weeks: int = 0
    insight: bool = False
    result: str = "unfinished"


class HackingOdds(Query, tag="hacking"):
    """The weeks spent on hacking one spell, try after try, and whether it ever works."""

    bonus: Bonus = 0
    tries: Annotated[int, OptionSpec("The most that the hero will make", least=1, most=30)] = 10

    readings = {
        "result": {
            "never": ("It never works", "bad"),
            "unfinished": ("Still trying", "mixed"),
            "works": ("It works", "great"),
        }
    }
    examples = {"Weeks to hack a spell": "bonus=0,3,6"}

    def assumptions(self, settings: SeacatSettings) -> list[str]:
        return [
            f"The hero tries again at once after each failure, up to {self.tries} times in all.",
            "Corruption along the way changes no stat.",
        ]

    def figures(self, settings: SeacatSettings) -> dict[str, Odds[Any]]:
        def work(dice: Dice, effort: _Effort) -> _Effort:
            if effort.result != "unfinished":
                return effort
            return effort._replace(weeks=effort.weeks + roll_weeks(dice))

        def test(dice: Dice, effort: _Effort) -> _Effort:
            if effort.result != "unfinished":
                return effort
            row = roll_hack(dice, hacking_test((("bonus", self.bonus),), effort.insight), settings)
            result = "works" if row == "16+" else "never" if row in BARRING else "unfinished"
            return _Effort(effort.weeks, row == "12-15", result)

        ends = chain(Odds({_Effort(): 1}, 1), [work, test] * self.tries)
        return {
            "result": ends.map(lambda end: end.result),
            "weeks": ends.map(lambda end: end.weeks),
        }
