"""Entries may be of format 7. No row changes."""

revision = "9"
down_revision = "8"


def upgrade() -> None:
    """There is nothing to alter."""
