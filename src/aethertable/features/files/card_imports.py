"""The move that imports notes as cards, with an exported notebook's characters and journal."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from aethertable.engine.game import Game
from aethertable.engine.model.audiences import private_audience
from aethertable.engine.model.options import OptionSpec, options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.random_tables import card_fault, tables_on
from aethertable.features.cards.records import Card, secret_text_of
from aethertable.features.files.import_changes import apply_import
from aethertable.features.files.import_plans import (
    MOST_IN_PREVIEW,
    MOST_IN_STORY,
    ImportPlan,
    ImportRequest,
    card_from,
    card_names,
    plan_import,
)
from aethertable.features.talk.moves import Note as JournalNote
from aethertable.notes.markdown.wikilinks import untied
from aethertable.notes.vaults.card_layout import PlannedCard
from aethertable.notes.vaults.reader import NOTES
from aethertable.notes.vaults.uploads import Note, ParsedUpload
from aethertable.refusal import Refusal
from aethertable.text.phrases import counted, filled, first_few, printable, titled

_MOST_LISTED = 200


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

    def _request(self) -> ImportRequest:
        return ImportRequest(self.game, self.markdown, self.secret, self.existing == "update")

    def preview(self, state: State) -> Preview:
        return _preview(self._request(), state)

    def decide(self, turn: Turn) -> None:
        plan = plan_import(self._request(), turn.state, turn.seat)
        if not (plan.cards or plan.characters or plan.journal):
            raise self._nothing_to_import(plan)
        turn.keep_options_within(private_audience(turn.seat))
        # Warnings name files that nobody else has been shown. A journal must reach everyone.
        warnings = plan.warnings(MOST_IN_STORY)
        is_for_all = bool(plan.journal or plan.characters) and not self.secret
        if not is_for_all and (warnings or self.secret):
            turn.keep_within(private_audience(turn.seat))
        cards = apply_import(turn, self._request(), plan)
        if is_for_all:
            cards = [card for card in cards if not card.secret]
            unnamed = "Some of the files were left out. The preview of this import names them."
            warnings = [unnamed] if plan.left_out else []
        elif any(card.secret for card in cards):
            turn.keep_within(private_audience(turn.seat))
        imported = f"{counted(len(cards), 'card')}: {card_names(cards, MOST_IN_STORY)}"
        turn.say(f"{turn.seat.name} imports {imported if cards else 'a notebook'}.")
        for warning in (*warnings, *_table_faults(turn.state, cards)):
            turn.say(warning, "warning")
        for passage in plan.journal:
            turn.say(printable(" ".join(passage.by.split())), "hint")
            turn.say(untied(options_of(JournalNote)["text"].check(passage.text)), passage.style)

    def _nothing_to_import(self, plan: ImportPlan) -> Refusal:
        if plan.kept:
            fault = f"Already here with other text: {card_names(plan.kept, MOST_IN_STORY)}"
            return Refusal(
                "no-change", f"{fault}; choose to take the files' text (existing update)."
            )
        if plan.seen_by_others:
            return Refusal("no-change", plan.warnings(MOST_IN_PREVIEW)[-1])
        if plan.left_out and len(plan.left_out) >= len(self.markdown.notes):
            return Refusal("bad-file", printable(plan.left_out[0]))
        if self.markdown.notes or self.markdown.pictures:
            sentences = ("Those cards are all here already.", *plan.warnings(MOST_IN_STORY))
            return Refusal("no-change", " ".join(sentences))
        return Refusal("bad-file", "There is no note or picture in that to make a card of.")


def _table_faults(state: State, cards: list[Card]) -> list[str]:
    """Check only a few tables, since following links is slow and each card shows its own fault."""
    tables = [card for card in cards if card.kind == "table"]
    tables.sort(key=lambda card: not any(each.fault for each in tables_on(card)))
    return [card_fault(state, card, card.audience) for card in tables[:MOST_IN_STORY]]


def _preview(request: ImportRequest, state: State) -> Preview:
    plan, steps = plan_import(request, state, None), []
    if len(plan.new) > MOST_IN_STORY:
        kinds = Counter(each.note.kind for each in plan.new)
        steps.append(("In all", ", ".join(f"{titled(k)} {n:,}" for k, n in kinds.items())))
    if templates := request.upload.passed_over:
        steps.append(("Templates, passed over", first_few(templates, MOST_IN_PREVIEW)))
    steps += [(each.note.name, "Character") for each in plan.characters]
    steps += [
        (each.shared_name or each.note.name, _describe_new(each, request.is_secret(each.note)))
        for each in plan.new[:_MOST_LISTED]
    ]
    steps += [
        (card.name, _describe_update(state, card, each.note, request.is_secret(each.note)))
        for card, each in plan.updated[:_MOST_LISTED]
    ]
    warnings = (*plan.warnings(MOST_IN_PREVIEW), *_table_warnings(plan))
    return Preview(_headline(request, plan), tuple(steps), warnings)


def _headline(request: ImportRequest, plan: ImportPlan) -> str:
    shown = sum(not request.is_secret(each.note) for each in plan.new)
    who = f"{shown:,} for everyone to see" if shown else "all secret"
    counts = filled(
        f"{counted(len(plan.new), 'new card')}, {who}" if plan.new else "",
        f"{len(plan.updated):,} updated" if plan.updated else "",
        counted(len(plan.characters), "character") if plan.characters else "",
        "the journal" if plan.journal else "",
    )
    return "; ".join(counts)


def _describe_new(planned: PlannedCard, is_secret: bool) -> str:
    note, tables = planned.note, tables_on(card_from(planned.note))
    marks = filled(
        titled(note.kind),
        tables[0].table.dice.name if len(tables) == 1 and not tables[0].fault else "",
        f"{len(tables):,} tables" if len(tables) > 1 else "",
        "secret" if is_secret else "",
        "picture" if planned.digest else "",
        "secret part" if note.secret_text or note.parts else "",
    )
    return ", ".join(marks)


def _describe_update(state: State, card: Card, note: Note, is_secret: bool) -> str:
    words = "Updated" if card.secret else "Updated, for all to see"
    if card.audience and is_secret:
        words += ", unless others see it"
    replaced = note.secret_text and untied(secret_text_of(state, card)) not in note.secret_text
    return f"{words}; your secret part is replaced" if replaced else words


def _table_warnings(plan: ImportPlan) -> list[str]:
    faulty = [each for note, *_ in plan.cards for each in tables_on(card_from(note)) if each.fault]
    warnings = [
        f"{each.name} cannot be rolled until it is mended. {each.fault}"
        for each in faulty[:MOST_IN_STORY]
    ]
    if others := [each.name for each in faulty[MOST_IN_STORY:]]:
        warnings.append(f"Nor can {first_few(others, MOST_IN_PREVIEW)}.")
    return warnings
