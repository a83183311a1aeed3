"""Entries may now be of format 3. As with format 2, no row changes."""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """There is nothing to alter."""
