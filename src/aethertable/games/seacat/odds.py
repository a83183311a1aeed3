"""The odds lab's queries. They run the same rules as play does."""

from typing import Annotated, Any, NamedTuple

from aethertable.dice.odds import Odds, chain, odds_of
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import OptionSpec
from aethertable.games.seacat.magic.danger import Attempt, fate_labels
from aethertable.games.seacat.records.heroes import SeacatSettings
from aethertable.games.seacat.time import hacking
from aethertable.rulesets.core_classes import RuledQuery

Bonus = Annotated[int, OptionSpec("All that is added to the d20", least=-50, most=50)]


class CastOdds(RuledQuery, tag="cast"):
    """The price of casting an understood spell, and the chance of corruption."""

    power: Annotated[int, OptionSpec("That of the cast", most=99)] = 1
    magic_cost: Annotated[int, OptionSpec("Points that each spell power costs", most=99)] = 2
    level: Annotated[int, OptionSpec("Power above it is dangerous", most=99)] = 0
    bonus: Bonus = 0
    unskilled: Annotated[bool, OptionSpec("The hero lacks the spell's skill")] = False
    dangerous: Annotated[bool, OptionSpec("The spell is tagged so")] = False
    imbue: Annotated[bool, OptionSpec("It is a focus spell, and imbued")] = False

    examples = {"Corruption by power and level": "power=1..6&level=0..5"}

    @classmethod
    def readings_by_rules(cls) -> dict[str, Any]:
        return {"corruption": fate_labels(cls.rules)}

    def figures(self, settings: SeacatSettings) -> dict[str, Odds[Any]]:
        attempt = Attempt(
            self.rules,
            self.power,
            self.magic_cost,
            self.level,
            skilled=not self.unskilled,
            tagged=self.dangerous,
            imbued_focus=self.imbue,
            corruption_bonuses=(("bonus", self.bonus),),
        )
        return {"corruption": odds_of(attempt.fate, settings), "price": Odds({attempt.price: 1}, 1)}


class HackOdds(RuledQuery, tag="hack"):
    """The row of the hacking table that one test lands on."""

    bonus: Bonus = 0
    insight: Annotated[bool, OptionSpec("The last try landed on 12-15, which gives [+]")] = False

    @classmethod
    def readings_by_rules(cls) -> dict[str, Any]:
        rows = hacking.rows(cls.rules).items()
        return {"row": {row: (f"{row}: {text}", tone) for row, (text, tone) in rows}}

    def figures(self, settings: SeacatSettings) -> dict[str, Odds[Any]]:
        test = hacking.hacking_test(self.rules, (("bonus", self.bonus),), self.insight)
        return {"row": hacking.odds_of_rows(test, self.rules, settings)}


class _Effort(NamedTuple):
    weeks: int = 0
    insight: bool = False
    result: str = "unfinished"


class HackingOdds(RuledQuery, tag="hacking"):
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
        rules, bonus = self.rules, (("bonus", self.bonus),)
        tests = {each: hacking.hacking_test(rules, bonus, each) for each in (False, True)}
        rows = {d20: hacking.row_of(d20, tests[False], rules, settings) for d20 in range(1, 21)}

        def work(dice: Dice, effort: _Effort) -> _Effort:
            if effort.result != "unfinished":
                return effort
            return effort._replace(weeks=effort.weeks + hacking.roll_weeks(dice, rules))

        def test(dice: Dice, effort: _Effort) -> _Effort:
            if effort.result != "unfinished":
                return effort
            row = rows[tests[effort.insight].roll_d20(dice)].result
            result = "never" if row in hacking.BARRING else "unfinished"
            return _Effort(
                effort.weeks, row == hacking.NEARLY, "works" if row == hacking.WORKS else result
            )

        ends = chain(Odds({_Effort(): 1}, 1), [work, test] * self.tries)
        return {
            "result": ends.map(lambda end: end.result),
            "weeks": ends.map(lambda end: end.weeks),
        }
