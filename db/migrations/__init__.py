"""Alembic migrations. `HEAD` in `db/engine.py` names the latest."""
