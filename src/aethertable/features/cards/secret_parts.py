"""Text that is marked as secret moves to the card's secret part, however it arrived."""

from aethertable.engine.model.audiences import sees
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card, texts_of, write_secret_part
from aethertable.notes.markdown.secret_marks import without_secrets


def keep_secrets_apart(turn: Turn) -> None:
    """Move the marked secrets out of each card that this turn has written or shown."""
    written = (change.id for change in turn.changes if "text" in (change.now or ()))
    for id in list(dict.fromkeys(written)):
        card = turn.whole.find(id)
        if isinstance(card, Card):
            shown, secrets = without_secrets(card.text)
            if secrets and sees(turn.seat, card.audience):
                held = texts_of(turn.state, card, turn.seat)["secret_text"]
                paragraphs = (each.strip() for each in (held, *secrets))
                turn.rewrite_text(card, "text", shown)
                write_secret_part(turn, card, "\n\n".join(filter(None, paragraphs)))
