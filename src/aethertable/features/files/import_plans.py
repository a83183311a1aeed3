"""What an import of notes would bring, change and leave out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec.structs import replace

from aethertable.engine.model.links import Links
from aethertable.engine.model.options import options_of
from aethertable.engine.model.state import State
from aethertable.features.cards.records import Card, secret_text_of
from aethertable.features.files.field_values import pack_fields
from aethertable.notes.markdown.wikilinks import untied, without_links
from aethertable.notes.vaults.card_layout import CONTINUED, PlannedCard
from aethertable.notes.vaults.uploads import Note, Passage
from aethertable.text.phrases import first_few, printable

MOST_TOLD = 12
MOST_NAMED = 300


@dataclass
class ImportPlan:
    left_out: list[str]
    """A sentence for each file, which starts with its name in quotation marks."""
    new: list[PlannedCard] = field(default_factory=list)
    updated: list[tuple[Card, PlannedCard]] = field(default_factory=list)
    kept: list[Card] = field(default_factory=list)
    """Those that differ from their notes, and stay as they are."""
    seen_by_others: list[Card] = field(default_factory=list)
    """Those whose notes are for fewer people than they are."""
    characters: list[PlannedCard] = field(default_factory=list)
    journal: list[Passage] = field(default_factory=list)
    has_namesakes: bool = False
    pictures_before: dict[str, str] = field(default_factory=dict)
    differing: dict[str, list[str]] = field(default_factory=dict)
    """The names of what will not come as it was, by how it will differ."""

    def differs(self, how: str, name: str) -> None:
        self.differing.setdefault(how, []).append(name)

    def warnings(self, most: int) -> list[str]:
        """Each names `most` things at the most."""
        by_cause: dict[str, list[str]] = {}
        for sentence in map(printable, self.left_out):
            name, quote, cause = sentence.partition("”")
            by_cause.setdefault(cause, []).append(name + quote)
        said = []
        for cause, (first, *others) in by_cause.items():
            likewise = f" The same goes for {first_few(others, most)}." if others else ""
            said.append(f"Left out: {first}{cause}{likewise}")
        said += [f"{how}: {first_few(names, most)}." for how, names in self.differing.items()]
        if self.kept:
            names = first_few(names_of(self.kept), most)
            said.append(f"Already here with other text, and kept as they are: {names}.")
        if self.seen_by_others:
            names = first_few(names_of(self.seen_by_others), most)
            said.append(f"Others see these, so an import in secret leaves them alone: {names}.")
        return said[:most] + [f"There are {len(said) - most:,} more warnings."] * (len(said) > most)


def names_of(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def checked(note: Note) -> Note:
    """As if it had been typed."""
    options, text = options_of(Card), options_of(Card)["text"]
    values = {key: options[key].check(getattr(note, key)) for key in ("name", "kind", "status")}
    return replace(
        note,
        **values,
        text=untied(text.check(note.text)),
        secret_text=untied(text.check(note.secret_text)),
        parts=tuple((name, untied(text.check(part))) for name, part in note.parts),
        reading=options["reading"].check(note.reading or "auto"),
    )


def is_as_held(state: State, card: Card, coming: PlannedCard, has_namesakes: bool) -> bool:
    note, digest, _ = coming
    secret_text = secret_text_of(state, card)
    drawn = partial(Links(state).draw, readers=card.audience)
    text = drawn(card.text)
    same_text = note.text in (untied(card.text), text)
    if has_namesakes and note.is_ours and not same_text:
        # A link to one of two namesakes has another name until it is tied.
        same_text = without_links(note.text) == without_links(text)
    has_part = any(note.secret_text in each for each in (untied(secret_text), drawn(secret_text)))
    same_values = (card.kind, card.status) == (note.kind, note.status or card.status)
    same_reading = note.reading in ("auto", card.reading)
    return same_text and has_part and same_values and same_reading and digest in ("", card.picture)


def what_stays(state: State, card: Card, note: Note) -> list[str]:
    """What an update leaves of a card, though its note differs."""
    held = untied(secret_text_of(state, card))
    fields = {msgspec.json.encode(each).decode() for each in pack_fields(state, card)}
    goes_on = f"\n\n{CONTINUED} [["
    found = {
        "The fields of these stay as they are": not fields.issuperset(note.fields),
        "The players' secret parts of these stay as they are": any(
            part not in held for _, part in note.parts
        ),
        "These are now shorter, so you can remove the cards that continued them": (
            goes_on in card.text and goes_on not in note.text
        ),
    }
    return [words for words, is_so in found.items() if is_so]
