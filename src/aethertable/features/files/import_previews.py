"""Showing what an import of notes would do."""

from collections import Counter

from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.features.cards.random_tables import tables_on
from aethertable.features.cards.records import Card, secret_text_of
from aethertable.features.files.import_plans import (
    MOST_IN_PREVIEW,
    MOST_IN_STORY,
    ImportPlan,
    ImportRequest,
    card_from,
    plan_import,
)
from aethertable.notes.markdown.wikilinks import untied
from aethertable.notes.vaults.card_layout import PlannedCard
from aethertable.notes.vaults.uploads import Note
from aethertable.text.phrases import counted, filled, first_few, titled

_MOST_LISTED = 200


def preview_import(request: ImportRequest, state: State) -> Preview:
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
