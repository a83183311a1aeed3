"""Pictures move out of their entries, tables can be in the bin, and entries may be of format 5."""

import base64
import json

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("tables", sa.Column("deleted", sa.Text))
    op.add_column("uploads", sa.Column("progress", sa.Text))
    pictures = op.create_table(
        "pictures",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    _move_out(op.get_bind(), pictures)


def _move_out(connection: sa.Connection, pictures: sa.Table) -> None:
    """Move the pictures one entry at a time, since an entry can be large."""
    entries = sa.table("entries", sa.column("table_id"), sa.column("seq"), sa.column("entry"))
    holding = entries.c.entry.like('%"pictures":{%')
    moved = set()
    for table, seq in connection.execute(
        sa.select(entries.c.table_id, entries.c.seq).where(holding)
    ).all():
        own = (entries.c.table_id == table) & (entries.c.seq == seq)
        try:
            entry = json.loads(connection.execute(sa.select(entries.c.entry).where(own)).one()[0])
            brought = {key: base64.b64decode(text) for key, text in entry.pop("pictures").items()}
        except (ValueError, LookupError, TypeError, AttributeError):
            # A damaged row is reported when its table opens, and must not shut the others out.
            continue
        for digest, data in brought.items():
            if (table, digest) not in moved:
                moved.add((table, digest))
                row = {"table_id": table, "digest": digest, "size": len(data), "data": data}
                connection.execute(pictures.insert(), row)
        text = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        connection.execute(entries.update().where(own).values(entry=text))
