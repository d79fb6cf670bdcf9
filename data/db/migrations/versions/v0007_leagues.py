"""Leagues, results that wait for a seated member, and when a member was last told of a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild", sa.BigInteger, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("has_ended", sa.Boolean, nullable=False),
    )
    op.create_table(
        "league_members",
        sa.Column("league", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("person", sa.BigInteger, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "league_matches",
        sa.Column("league", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("winner", sa.BigInteger, nullable=False),
        sa.Column("loser", sa.BigInteger, nullable=False),
        sa.Column("is_draw", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("named_by", sa.BigInteger),
        sa.Column("confirmed", sa.BigInteger),
        sa.Column("channel", sa.BigInteger, index=True),
        sa.Column("began", sa.BigInteger),
        sa.Column("seq", sa.Integer),
        sa.Column("void", sa.Integer),
    )
    op.add_column("results", sa.Column("waits_for", sa.Text))
    op.add_column("people", sa.Column("told", sa.BigInteger))
