"""Chat channels that follow a table, what was posted there, and what its buttons do."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def _child_of(name: str, parent: str, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(parent, ondelete="CASCADE")
    return sa.Column(name, sa.Text, key, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "channels",
        sa.Column("id", sa.Text, primary_key=True),
        _child_of("table_id", "tables.id"),
        _child_of("holder", "tokens.digest"),
        sa.Column("seq", sa.Integer, nullable=False),
    )
    op.create_table(
        "posts",
        _child_of("channel_id", "channels.id", primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
    )
    op.create_index("posts_by_last", "posts", ["channel_id", "last"])
    op.create_table(
        "buttons",
        sa.Column("id", sa.Text, primary_key=True),
        _child_of("table_id", "tables.id"),
        sa.Column("expires", sa.Double),
        sa.Column("actions", sa.LargeBinary, nullable=False),
    )
    op.create_index("buttons_by_expiry", "buttons", ["expires"])
