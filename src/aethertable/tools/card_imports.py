"""Bringing in Markdown files and vaults as cards."""

from collections import Counter
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from aethertable.engine.directory import Directory
from aethertable.engine.display import Preview, filled
from aethertable.engine.entries import Audience
from aethertable.engine.game import Game
from aethertable.engine.links import Links
from aethertable.engine.moves import Move
from aethertable.engine.options import About, options_of
from aethertable.engine.state import Seat, Sheet, State, is_within, own
from aethertable.engine.turn import Turn
from aethertable.notes.arranging import Arranged, arranged
from aethertable.notes.parcels import Note, Parcel
from aethertable.notes.vaults import NOTES
from aethertable.notes.wikilinks import untied
from aethertable.refusal import Refusal
from aethertable.tools.card_tables import fault_of, tables_on
from aethertable.tools.cards import (
    MOST_PINNED,
    Card,
    SecretPart,
    pinned_cards,
    secret_text_of,
    starts_shared,
    write_secret_part,
)
from aethertable.tools.packing import Packed, bring_fields
from aethertable.tools.sheets import open_to_change
from aethertable.words import counted, listed, printable, quoted, same_name, titled

_MOST_TOLD = 12
_MOST_LISTED = 200


class _Plan(NamedTuple):
    new: list[Arranged]
    updated: list[tuple[Card, Arranged]]
    kept: list[Card]
    """Those that differ from their notes, and stay as they are."""
    seen_by_others: list[Card]
    """Those whose notes are for fewer people than they are."""
    left_out: list[str]

    def warnings(self) -> list[str]:
        said = [f"Left out: {printable(each)}" for each in self.left_out[:_MOST_TOLD]]
        if more := len(self.left_out[_MOST_TOLD:]):
            said.append(f"Left out as well: {counted(more, 'file')}.")
        if self.kept:
            said.append(f"Already here with other text, and kept as they are: {_some(self.kept)}.")
        if self.seen_by_others:
            names = _some(self.seen_by_others)
            said.append(f"Others see these, so an import in secret leaves them alone: {names}.")
        return said


def _some(cards: list[Card]) -> str:
    more = [f"{len(cards) - _MOST_TOLD:,} more"] if len(cards) > _MOST_TOLD else []
    return listed([card.name for card in cards[:_MOST_TOLD]] + more)


def _checked(note: Note) -> Note:
    """As if it had been typed."""
    options = options_of(Card)
    values = {key: options[key].check(getattr(note, key)) for key in ("name", "kind", "status")}
    texts = {key: options["text"].check(getattr(note, key)) for key in ("text", "secret_text")}
    return replace(note, **values, **{key: untied(text) for key, text in texts.items()})


def _is_as_held(state: State, card: Card, coming: Arranged) -> bool:
    note, digest = coming
    secret_text, drawn = (
        secret_text_of(state, card),
        partial(Links(state).drawn, readers=card.audience),
    )
    same_text = note.text in (untied(card.text), drawn(card.text))
    has_part = any(note.secret_text in each for each in (untied(secret_text), drawn(secret_text)))
    same_values = (card.kind, card.status) == (note.kind, note.status or card.status)
    return same_text and has_part and same_values and bool(card.picture or not digest)


def _updating(state: State, card: Card, note: Note, is_secret: bool) -> str:
    words = "Updated" if card.secret else "Updated, for all to see"
    if card.audience and is_secret:
        words += ", unless others see it"
    replaced = note.secret_text and untied(secret_text_of(state, card)) not in note.secret_text
    return f"{words}; your secret part is replaced" if replaced else words


class ImportCards(Move):
    """Bring in Markdown files, or a zipped Obsidian vault, as cards."""

    markdown: Annotated[
        Parcel,
        About("Markdown files, their pictures, or a zipped vault", label="Files", files=NOTES),
    ]
    secret: Annotated[
        bool | None,
        About("Only you and the GM, if there is one, will see the new cards. This is the default"),
    ] = None
    existing: Annotated[
        Literal["keep", "update"],
        About(
            "Where a card has the same name",
            label="Cards already here",
            labels={"keep": "Keep them", "update": "Take the files' text"},
        ),
    ] = "keep"

    game: ClassVar[Game]
    # One tap must not show a whole campaign, for good.
    revealable = False

    def _plan(self, state: State, seat: Seat | None = None) -> _Plan:
        """With no seat, any secret card is taken to be the importer's own."""
        plan, sheets = _Plan([], [], [], [], list(self.markdown.left_out)), state.found(Directory)
        others = [each.name for each in state.all(Sheet) if not isinstance(each, Card)]
        for coming in arranged(self.markdown, others):
            try:
                coming = coming._replace(note=_checked(coming.note))
            except Refusal as refusal:
                called = quoted(coming.note.path or coming.note.name or "The note")
                plan.left_out.append(f"{called}: {refusal.message}")
                continue
            is_secret = self._is_secret(coming.note)
            held = sheets.called(coming.note.name, () if is_secret else None)
            if not isinstance(held, Card):
                plan.new.append(coming)
            elif _is_as_held(state, held, coming):
                continue
            elif self.existing == "keep":
                plan.kept.append(held)
            elif is_secret and not self._may_hold(state, seat, held, coming.note):
                plan.seen_by_others.append(held)
            else:
                plan.updated.append((held, coming))
        return plan

    def preview(self, state: State) -> Preview:
        plan = self._plan(state)
        steps = [(each.note.name, self._described(each)) for each in plan.new[:_MOST_LISTED]]
        steps += [
            (card.name, _updating(state, card, coming.note, self._is_secret(coming.note)))
            for card, coming in plan.updated[:_MOST_LISTED]
        ]
        kinds = Counter(each.note.kind for each in plan.new)
        if len(plan.new) > _MOST_TOLD:
            steps.insert(0, ("In all", ", ".join(f"{titled(k)} {n:,}" for k, n in kinds.items())))
        shown = sum(not self._is_secret(each.note) for each in plan.new)
        who = f"{shown:,} for everyone to see" if shown else "all secret"
        counts = (
            f"{counted(len(plan.new), 'new card')}, {who}" if plan.new else "",
            f"{len(plan.updated):,} updated" if plan.updated else "",
        )
        return Preview("; ".join(filled(*counts)), tuple(steps), tuple(plan.warnings()))

    def _is_secret(self, note: Note) -> bool:
        """It is open only if the move or the note says so, and neither says otherwise."""
        said = [each for each in (self.secret, note.secret) if each is not None]
        return any(said) or not said

    def _described(self, coming: Arranged) -> str:
        note = coming.note
        marks = {
            "secret": self._is_secret(note),
            "picture": coming.digest,
            "secret part": note.secret_text,
        }
        return ", ".join([titled(note.kind), *(word for word, has in marks.items() if has)])

    def decide(self, turn: Turn) -> None:
        plan = self._plan(turn.state, turn.seat)
        if not (plan.new or plan.updated):
            raise self._nothing_to_bring(plan)
        turn.keep_options_within(own(turn.seat))
        if plan.warnings():
            # These name files that nobody else has been shown.
            turn.keep_within(own(turn.seat))
        cards = self._add(turn, plan.new)
        for card, coming in plan.updated:
            cards.append(self._update(turn, card, coming))
        if any(card.secret for card in cards):
            turn.keep_within(own(turn.seat))
        turn.say(f"{turn.seat.name} imports {counted(len(cards), 'card')}: {_some(cards)}.")
        # Following every table's links would be slow. Each card shows its own fault anyway.
        tables = [card for card in cards if card.kind == "table"]
        tables.sort(key=lambda card: not any(each.fault for each in tables_on(card)))
        faults = [fault_of(turn.state, card, card.audience) for card in tables[:_MOST_TOLD]]
        for warning in (*plan.warnings(), *faults):
            turn.say(warning, "warning")

    def _nothing_to_bring(self, plan: _Plan) -> Refusal:
        if plan.kept:
            fault = f"Already here with other text: {_some(plan.kept)}"
            return Refusal(
                "no-change", f"{fault}; choose to take the files' text (existing update)."
            )
        if plan.seen_by_others:
            return Refusal("no-change", plan.warnings()[-1])
        if plan.left_out and len(plan.left_out) >= len(self.markdown.notes):
            return Refusal("bad-file", printable(plan.left_out[0]))
        if self.markdown.notes or self.markdown.pictures:
            return Refusal("no-change", "Those cards are all here already.")
        return Refusal("bad-file", "There is no note or picture in that to make a card of.")

    def _may_hold(self, state: State, seat: Seat | None, card: Card, note: Note) -> bool:
        return is_within(card.audience, self._audience(state, seat, note)) if seat else card.secret

    def _audience(self, state: State, importer: Seat, note: Note) -> Audience:
        if not self._is_secret(note):
            return None
        names = () if self.secret else note.shown_to
        seats = [seat.id for name in names for seat in state.seats if same_name(seat.name, name)]
        return tuple(dict.fromkeys((*own(importer), *seats)))

    def _add(self, turn: Turn, coming: list[Arranged]) -> list[Card]:
        room, cards = MOST_PINNED - len(pinned_cards(turn.state)), []
        for note, digest in coming:
            shared = starts_shared(turn.seat, note.kind, self._is_secret(note))
            if turn.seat.gm and note.shared is not None:
                shared = note.shared
            room -= note.pin
            values: dict[str, Any] = {"kind": note.kind, "text": note.text, "status": note.status}
            values |= {"shared": shared, "pin": note.pin and room >= 0}
            picture = digest and turn.attach(self.markdown, digest)
            audience = self._audience(turn.state, turn.seat, note)
            cards.append(Card(name=note.name, picture=picture, audience=audience, **values))
        cards = turn.add_all(cards)
        pairs = [(card, note) for card, (note, _) in zip(cards, coming, strict=True)]
        turn.add_all(
            [
                SecretPart(card=card.id, text=note.secret_text, audience=own(turn.seat))
                for card, note in pairs
                if note.secret_text
            ]
        )
        for card, note in pairs:
            if note.fields:
                self._add_fields(turn, card, note)
        return cards

    def _add_fields(self, turn: Turn, card: Card, note: Note) -> None:
        try:
            packed = [msgspec.json.decode(each, type=Packed) for each in note.fields]
            bring_fields(turn, self.game.kinds, card, packed)
        except (msgspec.MsgspecError, RecursionError, Refusal):
            fault = f"The fields of {card.name} are damaged, or of another game"
            raise Refusal("bad-file", f"{fault}; take them out of its front matter.") from None

    def _update(self, turn: Turn, card: Card, coming: Arranged) -> Card:
        note, digest = coming
        open_to_change(turn, card)
        picture = turn.attach(self.markdown, digest) if digest else card.picture
        if note.secret_text:
            write_secret_part(turn, card, note.secret_text)
        status = note.status or card.status
        return turn.change(card, text=note.text, kind=note.kind, status=status, picture=picture)
