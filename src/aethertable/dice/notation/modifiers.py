"""Parses the modifiers after a pool's dice, in letters (`kh3`) or in words (`keep highest 3`)."""

import re

from aethertable.dice.expressions import tree
from aethertable.dice.notation.advice import ENDS
from aethertable.dice.notation.comparisons import EACH, ON, TOTAL, by_bounds, by_custom
from aethertable.dice.notation.named_numbers import NumberScanner
from aethertable.dice.notation.scanner import COMPARISON, NUMBER, NUMBER_WORDS, Scanner, token

_GAP = token(
    rf"\s+(?=(?:k|r[or]?|min|max|f)(?:{COMPARISON}\s*[-@\d]|\d)|(?:k[hl]|d[hl])(?:\d|\b))|(?=\S)"
)
_KEEP = token(r"(?!dis|df)([kd])([hl]?)(\d*)")
_COUNT_APART = token(r"\s+\d+(?!\w)")
_MINUS_HIGH_OR_LOW = token(r"\s*-\s*(l|h|lowest|highest)\b")
_EXPLODE = token(r"\s*(!!?)")
_REROLL = token(r"r([or]?)")
_CLAMP = token(r"(min|max)(-?\d+)")
_FAILING = token(rf"\s*f(?=\d|{COMPARISON})")
COMPARING = token(rf"\s*({COMPARISON})\s*")
_FACE = token(r"\d+")

_STOP = token(r"(?=\s*(?:$|[-+*/,;#()\[\]<>=≤≥]|x\s*\d|(?:and|then|vs|plus|minus)\b))")
_OPENING, _CLOSING = token(r"\s*\("), token(r"\s*\)")
_BETWEEN = token(r"\s*+,?\s*+(?:(?:and|then)\s+)?")
_WORDED_KEEP = token(
    rf"(?:(?P<verb>keep|tak|drop|discard)(?:e|ing|ping)?\s+)?(?:the\s+)?(?:(?P<before>{NUMBER})\s*)?"
    rf"(?P<end>{ENDS})?(?:\s*(?P<after>{NUMBER})(?!\w|\s*(?:times|x)\b))?"
    r"(?:\s+(?:die|dice|rolls?)\b)?"
)
_WORDED_EXPLODE = token(rf"(?:(explod)(?:e|es|ing)|compounding)(?:(\s+on\s+)|{_STOP.pattern})")
_WORDED_REROLL = token(r"re-?roll(?:ing)?\s+")
_OR = token(r"s?(?:,\s*|\s+or\s+|\s+and\s+)")
_HOW_OFTEN = token(r"s?\s+(?:(once)|until it clears)\b")
_WORDED_CLAMP = token(r"each at (least|most) (-?\d+)")
_WORDED_COUNT = token(r"counting each that shows ")
_WORDED_FAILING = token(r", less each that shows ")
_WORDED_TEST = token(r"(?:(below|above|exactly)\s+)?(-?\d+)(?:\s+or\s+(less|more)\b)?")
_SIGNS = {"below": "<", "less": "<=", "exactly": "=", "more": ">=", "above": ">"}
_SIGNS |= {"≤": "<=", "≥": ">="}


def comparison(sign: str, number: int) -> tree.Test:
    return tree.Test(_SIGNS.get(sign.lower(), sign), number)


def worded_test(scanner: Scanner) -> tree.Test | None:
    found = scanner.take(_WORDED_TEST)
    return found and comparison(found[1] or found[3] or "=", int(found[2]))


def could_be_counted(pool: tree.Pool, test: tree.Test) -> bool:
    """Whether one die could pass the test. If not, the test is meant for the total."""
    least, most = pool.value_range[0], pool.value_range[-1]
    return test.number <= most and (test(least) or test(most) or test(max(test.number, least)))


def is_one_die(pool: tree.Pool, size_varies: bool = False) -> bool:
    """Whether the pool always has one die, or keeps only one."""
    return (pool.number == 1 and not size_varies) or any(
        isinstance(each, tree.Keep) and each.keep and each.number == 1 for each in pool.modifiers
    )


def expected_throws(pool: tree.Pool) -> float:
    dice = throws = float(pool.number)
    for modifier in pool.modifiers:
        if isinstance(modifier, tree.Reroll) and modifier.once:
            throws += dice
        elif isinstance(modifier, tree.Reroll):
            throws += dice * (pool.sides / _stopping_faces(pool, modifier) - 1)
        elif isinstance(modifier, tree.Explode):
            tries = min(pool.sides / _stopping_faces(pool, modifier), tree.EXPLOSION_DEPTH + 1)
            throws += dice * (tries - 1)
            dice *= tries
    return throws


def _stopping_faces(pool: tree.Pool, modifier: tree.Reroll | tree.Explode) -> int:
    """Count the faces that end a run of rerolls or explosions."""
    return pool.sides - sum(modifier.test(face) for face in pool.faces)


class ModifierParser:
    """Adds modifiers to `pool`, whose text begins at `start`."""

    def __init__(
        self, scanner: NumberScanner, pool: tree.Pool, start: int, size_varies: bool
    ) -> None:
        self.scanner, self.pool, self.start, self.size_varies = scanner, pool, start, size_varies
        self.take, self.sides_vary = scanner.take, scanner.at in scanner.varying_dice

    def read(self, counts_one_die: bool, in_brackets: bool) -> tree.Pool:
        while self.scanner.has_more and (self.take_lettered() or self.take_worded()):
            pass
        if self.scanner.has_more and not self.pool.counting:
            self.take_counting(counts_one_die, in_brackets)
        for modifier in self.pool.modifiers:
            match modifier:
                case tree.Explode():
                    self.require_an_end(modifier, "explode")
                case tree.Reroll(once=False):
                    self.require_an_end(modifier, "be rerolled")
        return self.pool

    def require_an_end(self, modifier: tree.Explode | tree.Reroll, action: str) -> None:
        if not _stopping_faces(self.pool, modifier):
            self.scanner.fail(f"Every face would {action}, so the roll would never end", self.start)

    def add(self, modifier: tree.Modifier, start: int) -> None:
        modifiers = (*self.pool.modifiers, modifier)
        if sum(isinstance(each, tree.Explode) for each in modifiers) > 1:
            self.scanner.fail("Dice can be told to explode only once", start)
        match modifiers:
            case (*earlier, tree.Reroll(before, once=False), tree.Reroll(tests, once=False)):
                modifiers = (*earlier, tree.Reroll(before + tests, once=False))
        self.pool = self.pool._replace(modifiers=modifiers)

    def take_lettered(self) -> bool:
        """Consume one modifier in letters, if one comes next."""
        start = self.scanner.at
        if not self.pool.counting and (modifier := self.lettered_modifier()):
            self.add(modifier, start)
            return True
        self.scanner.at = start
        return False

    def lettered_modifier(self) -> tree.Modifier | None:
        if marks := self.take(_EXPLODE):
            return tree.Explode(self.explosion_test(), compounds=marks[1] == "!!")
        if end := self.take(_MINUS_HIGH_OR_LOW):
            return tree.Keep(keep=False, highest=end[1][0] in "hH", number=1)
        self.take(_GAP)
        if keep := self.take(_KEEP):
            keeps = keep[1].lower() == "k"
            if not keep[3] and self.scanner.sees(_COUNT_APART):
                self.scanner.fail("Write the count with no space, as in 4d6kh3", keep.start())
            if not (keeps or keep[2]) and int(keep[3] or 0) >= max(self.pool.number, 2):
                fault = "That drops every die; for a number of dice that is rolled, write (1d4)d6"
                self.scanner.fail(fault, keep.start())
            return tree.Keep(keeps, keep[2].lower() == "h" if keep[2] else keeps, int(keep[3] or 1))
        if clamp := self.take(_CLAMP):
            return tree.Clamp(clamp[1].lower() == "min", int(clamp[2]))
        if reroll := self.take(_REROLL):
            if not reroll[1]:
                fault = "Write ro to reroll once, or rr to reroll until it clears"
                self.scanner.fail(fault, reroll.start())
            test = self.take_test() or self.scanner.fail("Say which faces to reroll, as in ro<3")
            return tree.Reroll((test,), once=reroll[1].lower() == "o")
        return None

    def explosion_test(self) -> tree.Test:
        start, is_said = self.scanner.at, self.take(ON)
        test = self.take_test()
        if test and (is_said or self.is_for_explosion(test, start)):
            return test
        self.scanner.at = start
        return tree.Test("=", self.pool.faces[-1])

    def is_for_explosion(self, test: tree.Test, at: int) -> bool:
        if not (number := self.scanner.number_since(at)):
            # In 1d6!>=8, the 8 is not for the explosion, since no face shows it.
            is_compared = COMPARING.match(self.scanner.text, at)
            return not is_compared or self.sides_vary or any(test(face) for face in self.pool.faces)
        if any(map(self.scanner.sees, (COMPARING, EACH, TOTAL))):
            return True
        evident = by_bounds(number, self.pool.faces[-1], "on")
        return self.scanner.settle(self.start, at, "on", evident) == "on"

    def take_test(self) -> tree.Test | None:
        if sign := self.take(COMPARING):
            return comparison(sign[1], self.scanner.face())
        face = self.take(_FACE)
        return face and tree.Test("=", int(face[0]))

    def take_counting(self, counts_one_die: bool, in_brackets: bool) -> None:
        start, is_said = self.scanner.at, self.take(EACH)
        is_alone = is_one_die(self.pool, self.size_varies)
        may_count = is_said or counts_one_die or in_brackets or not is_alone
        test = self.take_test() if may_count and self.scanner.sees(COMPARING) else None
        failing = self.take_test() if test and self.take(_FAILING) else None
        if test and (is_said or failing or self.counts(test, start, is_alone or in_brackets)):
            self.pool = self.pool._replace(counting=test, failing=failing)
        else:
            self.scanner.at = start

    def counts(self, test: tree.Test, at: int, needs_no_total: bool) -> bool:
        """Whether a comparison with no word before it counts dice."""
        if not (number := self.scanner.number_since(at)):
            return self.sides_vary or could_be_counted(self.pool, test)
        if needs_no_total and at not in self.scanner.meanings:
            return True
        evident = by_bounds(number, self.pool.value_range[-1], "each")
        evident = evident or by_custom(self.pool, test.sign, self.size_varies)
        return self.scanner.settle(self.start, at, "each", evident) == "each"

    def take_worded(self) -> bool:
        """Consume modifiers in words, which may be in brackets as they are in a reading."""
        start, before = self.scanner.at, self.pool
        bracket = self.take(_OPENING)
        while self.take_phrase():
            pass
        if self.pool is not before and (not bracket or self.take(_CLOSING)):
            return True
        self.scanner.at, self.pool = start, before
        return False

    def take_phrase(self) -> bool:
        start = self.scanner.at
        if self.pool.counting:
            return False
        self.take(_BETWEEN)
        if self.take(_WORDED_COUNT) and (test := worded_test(self.scanner)):
            failing = worded_test(self.scanner) if self.take(_WORDED_FAILING) else None
            self.pool = self.pool._replace(counting=test, failing=failing)
            return True
        if modifier := self.worded_modifier():
            self.add(modifier, start)
            return True
        self.scanner.at = start
        return False

    def worded_modifier(self) -> tree.Modifier | None:
        if found := self.take(_WORDED_EXPLODE):
            test = worded_test(self.scanner) if found[2] else tree.Test("=", self.pool.faces[-1])
            has_stopped = self.scanner.sees(_STOP)
            return tree.Explode(test, compounds=not found[1]) if test and has_stopped else None
        if found := self.take(_WORDED_CLAMP):
            return tree.Clamp(found[1].lower() == "least", int(found[2]))
        if self.take(_WORDED_REROLL):
            tests = []
            while test := worded_test(self.scanner):
                tests.append(test)
                if often := self.take(_HOW_OFTEN):
                    return tree.Reroll(tuple(tests), once=bool(often[1]))
                self.take(_OR)
            return None
        found = self.take(_WORDED_KEEP)
        return found and self.worded_keep(found)

    def worded_keep(self, found: re.Match[str]) -> tree.Keep | None:
        verb, end = (found["verb"] or "").lower(), (found["end"] or "").lower()
        numbers = [each.lower() for each in (found["before"], found["after"]) if each]
        says_which = end or verb in ("keep", "drop", "discard")
        if not says_which or len(numbers) > 1 or not (numbers or (verb and end)):
            return None
        # "Drop 10 feet" and "take the high ground" are not about dice.
        if end not in ("highest", "lowest") and not self.scanner.sees(_STOP):
            return None
        keeps, (number,) = verb not in ("drop", "discard"), numbers or ["1"]
        highest = end.startswith(("high", "best", "top")) if end else keeps
        count = NUMBER_WORDS.index(number) + 1 if number in NUMBER_WORDS else int(number)
        return tree.Keep(keeps, highest, count)
