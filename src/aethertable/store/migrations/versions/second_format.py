"""Entries may now be of format 2.

No row changes, since old entries are upgraded as they load. The new revision brings a backup, and
makes the first release refuse the database as newer, where it would have called it damaged.
"""

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """There is nothing to alter."""
