"""Bringing in Markdown files and vaults as cards, and our own export's characters and journal."""

from collections import Counter
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec.structs import replace

from aethertable.engine.game import Game
from aethertable.engine.model.audiences import is_within, private_audience
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.options import OptionSpec, options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Seat, Sheet
from aethertable.engine.model.sheet_names import SheetNames
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.random_tables import card_fault, tables_on
from aethertable.features.cards.records import (
    MOST_PINNED,
    Card,
    SecretPart,
    pinned_cards,
    secret_text_of,
    starts_shared,
    write_secret_part,
)
from aethertable.features.files.character_files import add_character_from_file, read_character
from aethertable.features.files.field_values import Packed, add_packed_fields
from aethertable.features.files.import_plans import (
    MOST_NAMED,
    MOST_TOLD,
    ImportPlan,
    checked,
    is_as_held,
    names_of,
    what_stays,
)
from aethertable.features.files.namesakes import namesakes_tied, with_shared_names
from aethertable.features.sheets.moves import open_to_change
from aethertable.features.talk.moves import Note as JournalNote
from aethertable.notes.markdown.sections import split
from aethertable.notes.markdown.wikilinks import untied, without_links
from aethertable.notes.vaults.card_layout import LONGEST_PIECE, PlannedCard, plan_cards
from aethertable.notes.vaults.reader import NOTES
from aethertable.notes.vaults.uploads import Note, ParsedUpload
from aethertable.refusal import Refusal
from aethertable.text.names import fold, same_name
from aethertable.text.phrases import counted, filled, first_few, listed, printable, quoted, titled

_MOST_LISTED = 200
_NO_SEAT = "These players have no seat here, so you will keep what was theirs"
_ONLY_WORDS = "Only its words come back, in one entry; an export of the whole table has the rest"


def _seat_called(state: State, name: str) -> Seat | None:
    return next((seat for seat in state.seats if same_name(seat.name, name)), None)


def _players_in(note: Note) -> list[str]:
    keepers = (each.partition(": ")[2] for each in note.kept_by)
    return list(filter(None, [note.player, *note.shown_to, *dict(note.parts), *keepers]))


def _updating(state: State, card: Card, note: Note, is_secret: bool) -> str:
    words = "Updated" if card.secret else "Updated, for all to see"
    if card.audience and is_secret:
        words += ", unless others see it"
    replaced = note.secret_text and untied(secret_text_of(state, card)) not in note.secret_text
    return f"{words}; your secret part is replaced" if replaced else words


class ImportCards(Move):
    """Bring in Markdown files, CSV tables or a zipped Obsidian vault, as cards."""

    markdown: Annotated[
        ParsedUpload,
        OptionSpec(
            "Markdown or CSV files, pictures, or a zipped vault", label="Files", files=NOTES
        ),
    ]
    secret: Annotated[
        bool | None, OptionSpec("By default a card is secret, unless its note says that it is not")
    ] = None
    existing: Annotated[
        Literal["keep", "update"],
        OptionSpec(
            "Where a card has the same name",
            label="Cards already here",
            labels={"keep": "Keep them", "update": "Take the files' text"},
        ),
    ] = "keep"

    game: ClassVar[Game]
    # One tap must not show a whole campaign, for good.
    revealable = False

    # Planning

    def _plan(self, state: State, seat: Seat | None = None) -> ImportPlan:
        """With no seat, any secret card is taken to be the importer's own."""
        plan, upload = ImportPlan(list(self.markdown.left_out)), self.markdown
        others = [each.name for each in state.all(Sheet) if not isinstance(each, Card)]
        sheets = state.cached(SheetNames)
        held = ((sheets.called(note.name), note) for note in upload.notes if note.is_ours)
        is_new = not any(sheet and _may_be_from(sheet, note) for sheet, note in held)
        upload = replace(upload, notes=upload.notes + self._plan_journal(plan, is_new))
        cards = plan_cards(upload, others)
        plan.pictures_before = {each.digest: each.before for each in upload.pictures}
        plan.has_namesakes = any(each.shared_name for each in cards)
        for coming in cards:
            try:
                coming = coming._replace(note=checked(coming.note))
            except Refusal as refusal:
                called = quoted(coming.note.path or coming.note.name or "The note")
                plan.left_out.append(f"{called}: {refusal.message}")
                continue
            if coming.note.character:
                self._plan_character(plan, state, coming)
            else:
                self._plan_card(plan, state, seat, coming)
        for note, *_ in (*plan.new, *plan.characters, *(each for _, each in plan.updated)):
            for how in note.differs:
                plan.differs(how, note.name)
            if note.role:
                plan.differs("These lose their place in the game's rules", note.name)
            for name in (each for each in _players_in(note) if not _seat_called(state, each)):
                plan.differs(_NO_SEAT, name)
        return plan

    def _plan_journal(self, plan: ImportPlan, is_new: bool) -> tuple[Note, ...]:
        """An entry has one audience, so each person's secret notes become a card."""
        passages, cards = self.markdown.journal, []
        if passages and not is_new:
            plan.differs("Some of that export is here already, so this is left out", "the journal")
            return ()
        try:
            for each in passages:
                options_of(JournalNote)["text"].check(each.text)
        except Refusal as refusal:
            plan.left_out.append(f"“Journal.md”: {refusal.message}")
            return ()
        plan.journal = [each for each in passages if each.kept_by is None]
        if plan.journal:
            plan.differs(_ONLY_WORDS, "the journal")
        for keepers in dict.fromkeys(each.kept_by for each in passages if each.kept_by is not None):
            text = "\n\n".join(each.text for each in passages if each.kept_by == keepers)
            name = f"Secret notes of {listed(keepers)}" if keepers else "Secret notes"
            differs = ("The journal's secret notes come back on a card",)
            cards += [
                Note(
                    "",
                    name[:190],
                    text[slice(*span)],
                    secret=True,
                    shown_to=keepers,
                    differs=differs,
                )
                for span in split(text, LONGEST_PIECE)
            ]
        return tuple(cards)

    def _plan_character(self, plan: ImportPlan, state: State, coming: PlannedCard) -> None:
        note = coming.note
        if state.cached(SheetNames).called(note.name):
            plan.differs("These characters are here already, and stay as they are", note.name)
            return
        if any(same_name(each.note.name, note.name) for each in plan.characters):
            plan.left_out.append(f"{quoted(note.path)} is a second file of {note.name}.")
            return
        try:
            read_character(self.game, note.character)
        except Refusal as refusal:
            plan.differs(f"{refusal.message} These come as cards", note.name)
        else:
            if not self.secret:
                plan.characters.append(coming)
                return
            plan.differs("A character cannot be secret, so these come as cards", note.name)
        # Its sheet lists its secret fields among the rest.
        card = replace(note, kind="person", text="", secret_text=note.text, player="", kept_by=())
        plan.new.append(coming._replace(note=card))

    def _plan_card(
        self, plan: ImportPlan, state: State, seat: Seat | None, coming: PlannedCard
    ) -> None:
        is_secret = self._is_secret(coming.note)
        held = self._held(state, seat, coming)
        if held and held.picture and plan.pictures_before.get(coming.digest) == held.picture:
            coming = coming._replace(digest="")
        for how in what_stays(state, held, coming.note) if held else ():
            plan.differs(how, coming.note.name)
        if held is None:
            plan.new.append(coming)
        elif is_as_held(state, held, coming, plan.has_namesakes):
            return
        elif self.existing == "keep":
            plan.kept.append(held)
        elif is_secret and not self._may_hold(state, seat, held, coming.note):
            plan.seen_by_others.append(held)
        else:
            plan.updated.append((held, coming))

    def _held(self, state: State, seat: Seat | None, coming: PlannedCard) -> Card | None:
        """The card that is already here for a note. Of namesakes, it has the note's audience."""
        note = coming.note
        if coming.shared_name:
            audience = self._audience(state, seat, note)
            alike = (card for card in state.all(Card) if card.audience == audience)
            if card := next((x for x in alike if same_name(x.name, coming.shared_name)), None):
                return card
        held = state.cached(SheetNames).called(note.name, () if self._is_secret(note) else None)
        return held if isinstance(held, Card) else None

    def _is_secret(self, note: Note) -> bool:
        """It is open only if the move or the note says so, and neither says otherwise."""
        said = [each for each in (self.secret, note.secret) if each is not None]
        return any(said) or not said

    def _may_hold(self, state: State, seat: Seat | None, card: Card, note: Note) -> bool:
        return is_within(card.audience, self._audience(state, seat, note)) if seat else card.secret

    def _audience(self, state: State, importer: Seat | None, note: Note) -> Audience:
        if not self._is_secret(note):
            return None
        seats = (_seat_called(state, name) for name in (() if self.secret else note.shown_to))
        return tuple(
            dict.fromkeys(
                (
                    *(private_audience(importer) if importer else ()),
                    *(seat.id for seat in seats if seat),
                )
            )
        )

    # Showing it

    def preview(self, state: State) -> Preview:
        plan = self._plan(state)
        steps = [(each.note.name, "Character") for each in plan.characters]
        steps += [
            (each.shared_name or each.note.name, self._described(each))
            for each in plan.new[:_MOST_LISTED]
        ]
        steps += [
            (card.name, _updating(state, card, coming.note, self._is_secret(coming.note)))
            for card, coming in plan.updated[:_MOST_LISTED]
        ]
        if self.markdown.passed_over:
            steps.insert(
                0, ("Templates, passed over", first_few(self.markdown.passed_over, MOST_NAMED))
            )
        kinds = Counter(each.note.kind for each in plan.new)
        if len(plan.new) > MOST_TOLD:
            steps.insert(0, ("In all", ", ".join(f"{titled(k)} {n:,}" for k, n in kinds.items())))
        shown = sum(not self._is_secret(each.note) for each in plan.new)
        who = f"{shown:,} for everyone to see" if shown else "all secret"
        counts = (
            f"{counted(len(plan.new), 'new card')}, {who}" if plan.new else "",
            f"{len(plan.updated):,} updated" if plan.updated else "",
            counted(len(plan.characters), "character") if plan.characters else "",
            "the journal" if plan.journal else "",
        )
        warnings = (*plan.warnings(MOST_NAMED), *_unrollable(plan))
        return Preview("; ".join(filled(*counts)), tuple(steps), warnings)

    def _described(self, coming: PlannedCard) -> str:
        note = coming.note
        tables = tables_on(_as_a_card(note))
        marks = {
            tables[0].table.dice.name if tables else "": len(tables) == 1 and not tables[0].fault,
            f"{len(tables):,} tables": tables[1:],
            "secret": self._is_secret(note),
            "picture": coming.digest,
            "secret part": note.secret_text or note.parts,
        }
        return ", ".join([titled(note.kind), *(word for word, has in marks.items() if has)])

    # Doing it

    def decide(self, turn: Turn) -> None:
        plan = self._plan(turn.state, turn.seat)
        if not (plan.new or plan.updated or plan.characters or plan.journal):
            raise self._nothing_to_bring(plan)
        turn.keep_options_within(private_audience(turn.seat))
        # Warnings name files that nobody else has been shown. A journal must reach everyone.
        warnings = plan.warnings(MOST_TOLD)
        is_for_all = bool(plan.journal or plan.characters) and not self.secret
        if not is_for_all and (warnings or self.secret):
            turn.keep_within(private_audience(turn.seat))
        for note, digest, _ in plan.characters:
            self._add_character(turn, note, digest)
        cards = self._add(turn, plan.new)
        cards += [self._update(turn, card, coming) for card, coming in plan.updated]
        if is_for_all:
            cards = [card for card in cards if not card.secret]
            unnamed = "Some of the files were left out. The preview of this import names them."
            warnings = [unnamed] if plan.left_out else []
        elif any(card.secret for card in cards):
            turn.keep_within(private_audience(turn.seat))
        what = (
            f"{counted(len(cards), 'card')}: {first_few(names_of(cards), MOST_TOLD)}"
            if cards
            else "a notebook"
        )
        turn.say(f"{turn.seat.name} imports {what}.")
        # Following every table's links would be slow. Each card shows its own fault anyway.
        tables = [card for card in cards if card.kind == "table"]
        tables.sort(key=lambda card: not any(each.fault for each in tables_on(card)))
        faults = [card_fault(turn.state, card, card.audience) for card in tables[:MOST_TOLD]]
        for warning in (*warnings, *faults):
            turn.say(warning, "warning")
        for passage in plan.journal:
            turn.say(printable(" ".join(passage.by.split())), "hint")
            turn.say(untied(options_of(JournalNote)["text"].check(passage.text)), passage.style)

    def _nothing_to_bring(self, plan: ImportPlan) -> Refusal:
        if plan.kept:
            fault = f"Already here with other text: {first_few(names_of(plan.kept), MOST_TOLD)}"
            return Refusal(
                "no-change", f"{fault}; choose to take the files' text (existing update)."
            )
        if plan.seen_by_others:
            return Refusal("no-change", plan.warnings(MOST_NAMED)[-1])
        if plan.left_out and len(plan.left_out) >= len(self.markdown.notes):
            return Refusal("bad-file", printable(plan.left_out[0]))
        if self.markdown.notes or self.markdown.pictures:
            said = ("Those cards are all here already.", *plan.warnings(MOST_TOLD))
            return Refusal("no-change", " ".join(said))
        return Refusal("bad-file", "There is no note or picture in that to make a card of.")

    def _add_character(self, turn: Turn, note: Note, digest: str) -> None:
        owner = _seat_called(turn.state, note.player) or turn.seat
        picture = digest and turn.attach(self.markdown, digest)
        add_character_from_file(
            turn, self.game, note.character, "", owner, picture, _keepers(turn, note)
        )

    def _add(self, turn: Turn, coming: list[PlannedCard]) -> list[Card]:
        room, cards = MOST_PINNED - len(pinned_cards(turn.state)), []
        for note, digest, _ in coming:
            shared = starts_shared(turn.seat, note.kind, self._is_secret(note))
            if turn.seat.gm and note.shared is not None:
                shared = note.shared
            room -= note.pin
            values: dict[str, Any] = {"shared": shared, "pin": note.pin and room >= 0}
            values["picture"] = digest and turn.attach(self.markdown, digest)
            values["audience"] = self._audience(turn.state, turn.seat, note)
            cards.append(replace(_as_a_card(note), **values))
        cards = turn.with_next_ids(cards)
        namesakes = with_shared_names(turn.state, cards, coming)
        cards = [namesakes.get(fold(card.name), card) for card in cards]
        cards = [replace(card, text=namesakes_tied(card.text, namesakes)) for card in cards]
        pairs = list(zip(turn.add_all(cards), (each.note for each in coming), strict=True))
        parts = [part for card, note in pairs for part in _secret_parts(turn, card, note)]
        turn.add_all([replace(part, text=namesakes_tied(part.text, namesakes)) for part in parts])
        for card, note in pairs:
            if note.fields:
                self._add_fields(turn, card, note)
        return [card for card, _ in pairs]

    def _add_fields(self, turn: Turn, card: Card, note: Note) -> None:
        try:
            packed = [msgspec.json.decode(each, type=Packed) for each in note.fields]
            add_packed_fields(turn, self.game.kinds, card, packed, _keepers(turn, note))
        except (msgspec.MsgspecError, RecursionError, Refusal):
            fault = f"The fields of {card.name} are damaged, or of another game"
            raise Refusal("bad-file", f"{fault}; take them out of its front matter.") from None

    def _update(self, turn: Turn, card: Card, coming: PlannedCard) -> Card:
        note, digest, _ = coming
        open_to_change(turn, card)
        picture = turn.attach(self.markdown, digest) if digest else card.picture
        for part in _secret_parts(turn, card, note):
            if part.audience == private_audience(turn.seat):
                write_secret_part(turn, card, part.text)
        reading = card.reading if note.reading == "auto" else note.reading
        values = {"status": note.status or card.status, "picture": picture, "reading": reading}
        return turn.change(card, text=note.text, kind=note.kind, **values)


def _may_be_from(sheet: Sheet, note: Note) -> bool:
    """Two tables can each have an Inn, but not with the same words."""
    if not isinstance(sheet, Card):
        return bool(note.character)
    return without_links(untied(sheet.text)).split() == without_links(note.text).split()


def _as_a_card(note: Note) -> Card:
    values: dict[str, Any] = {"kind": note.kind, "reading": note.reading}
    return Card(name=note.name, text=note.text, status=note.status, **values)


def _unrollable(plan: ImportPlan) -> list[str]:
    coming = (*plan.new, *(each for _, each in plan.updated))
    faulty = [each for note, *_ in coming for each in tables_on(_as_a_card(note)) if each.fault]
    said = [f"{each.name} cannot be rolled until it is mended. {each.fault}" for each in faulty]
    others = [each.name for each in faulty[MOST_TOLD:]]
    return said[:MOST_TOLD] + [f"Nor can {first_few(others, MOST_NAMED)}."] * bool(others)


def _secret_parts(turn: Turn, card: Card, note: Note) -> list[SecretPart]:
    """The importer keeps, under its player's name, any that cannot be given back."""
    texts = {private_audience(turn.seat): [note.secret_text]}
    for name, text in note.parts:
        seat = _seat_called(turn.state, name)
        if seat and is_within(private_audience(seat), card.audience):
            texts.setdefault(private_audience(seat), []).append(text)
        else:
            texts[private_audience(turn.seat)].append(f"From {name}:\n{text}")
    joined = {audience: "\n\n".join(filled(*each)) for audience, each in texts.items()}
    return [SecretPart(card=card.id, text=text, audience=to) for to, text in joined.items() if text]


def _keepers(turn: Turn, note: Note) -> dict[int, Audience]:
    """Whose secret each field is, by its place. Only a GM sees enough to give them back."""
    pairs = (each.partition(": ")[::2] for each in note.kept_by if turn.seat.gm)
    seats = {int(at): _seat_called(turn.state, name) for at, name in pairs if at.isdecimal()}
    return {at: private_audience(seat) for at, seat in seats.items() if seat}
