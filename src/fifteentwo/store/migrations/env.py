"""Alembic runs this, on the connection that `fifteentwo.store.migrate` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
