"""Alembic's entry point. `db/upgrade.py` hands it a connection that is already in a transaction."""

from alembic import context

from aethertable.store.db.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
