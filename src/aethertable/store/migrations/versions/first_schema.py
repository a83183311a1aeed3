"""Tables, their logs, seat tokens and running servers."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    def table_id() -> sa.Column[str]:
        parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
        return sa.Column("table_id", sa.Text, parent, nullable=False)

    def texts(*names: str) -> list[sa.Column[str]]:
        return [sa.Column(name, sa.Text, nullable=False) for name in names]

    key = sa.PrimaryKeyConstraint
    op.create_table(
        "tables", *texts("id", "game", "name", "invite", "opened", "edition"), key("id")
    )
    op.create_table(
        "entries",
        table_id(),
        sa.Column("seq", sa.Integer, nullable=False, autoincrement=False),
        *texts("entry"),
        sa.Column("request", sa.Text),
        sa.Column("body", sa.Text),
        key("table_id", "seq"),
    )
    op.create_index("entries_by_request", "entries", ["table_id", "request"], unique=True)
    op.create_table("tokens", *texts("digest"), table_id(), *texts("seat"), key("digest"))
    op.create_index("tokens_by_table", "tokens", ["table_id"])
    seen = sa.Column("seen", sa.Double, nullable=False)
    op.create_table("servers", *texts("id", "address", "present"), seen, key("id"))
