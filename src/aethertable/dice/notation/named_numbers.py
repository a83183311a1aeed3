"""A scanner that reads `@Name`, and notes where each name is and what it is compared for."""

from aethertable.dice.notation.comparisons import PURPOSES, Meaning
from aethertable.dice.notation.scanner import Scanner, token
from aethertable.dice.notation.sheet_numbers import Numbers, SheetNumber, take_bound, take_number
from aethertable.refusal import Refusal

AT = token("@")
_WHOLE = token(r"-?\d+")


class NumberScanner(Scanner):
    def __init__(self, typed: str, numbers: Numbers | None) -> None:
        super().__init__(typed)
        self.numbers = numbers
        self.mentions: dict[tuple[int, int], SheetNumber] = {}
        self.meanings: dict[int, Meaning] = {}
        """The word that each bare comparison with a name lacks, by the place where it would go."""
        self.names_count = False
        """Whether such a comparison is always about single dice, and never about their total."""
        self.varying_dice: tuple[int, ...] = ()
        """The place where each die ends whose sides came from a sheet, as in a file's 3d@Size."""
        self._latest: tuple[int, SheetNumber] | None = None

    def named_number(self) -> SheetNumber:
        if self.numbers is None:
            self.fail("An @ needs a character's sheet, at a table; write the number")
        start = self.at
        number = take_number(self, self.numbers)
        self.mentions[start, self.at] = number
        self._latest = start, take_bound(self, number)
        return self._latest[1]

    def face(self) -> int:
        """Consume the number that a die is compared with."""
        if self.sees(AT):
            return self.named_number().value
        number = self.take(_WHOLE) or self.fail("A number should come here")
        return int(number[0])

    def number_since(self, place: int) -> SheetNumber | None:
        """The number that has just been named, if its name is after this place."""
        return self._latest[1] if self._latest and place <= self._latest[0] < self.at else None

    def settle(self, start: int, at: int, of_a_die: Meaning, evident: Meaning | None) -> Meaning:
        """Note what the comparison from `at` is for, or refuse. Its dice begin at `start`."""
        meaning = self.meanings.get(at) or (of_a_die if self.names_count else evident)
        if meaning is None:
            dice, test = self._with_names(start, at), self._with_names(at, self.at)
            both: tuple[Meaning, ...] = of_a_die, "total"
            ways = ", or ".join(f"“{dice} {word} {test}” {PURPOSES[word]}" for word in both)
            raise Refusal("ambiguous", f"That roll can be read in two ways; write {ways}.")
        self.meanings[at] = meaning
        return meaning

    def _with_names(self, start: int, end: int) -> str:
        """A part of the text as its owner would type it, since a stored roll holds refs."""
        text = self.typed[:end]
        for (first, last), number in sorted(self.mentions.items(), reverse=True):
            if start <= first < end:
                name = number.name if number.name.isalnum() else f"{{{number.name}}}"
                text = f"{text[:first]}@{name}{text[last:]}"
        return text[start:].strip()
