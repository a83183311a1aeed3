"""Files that wait for their move. Entries may now be of format 4."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "uploads",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("sent", sa.Double, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("parcel", sa.LargeBinary, nullable=False),
    )
    op.create_index("uploads_by_table", "uploads", ["table_id"])
