"""Add the view `v_deal_cards`, which has each card of each deal with its four features."""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.execute("""
        CREATE VIEW v_deal_cards AS SELECT
            deal_id, place + 1 AS place, card,
            CASE substr(card, 1, 1) WHEN 'D' THEN 'diamond' WHEN 'O' THEN 'oval' WHEN 'S' THEN 'squiggle' END AS shape,
            CASE substr(card, 2, 1) WHEN 'R' THEN 'red' WHEN 'P' THEN 'purple' WHEN 'G' THEN 'green' END AS colour,
            CAST(substr(card, 3, 1) AS INTEGER) AS number,
            CASE substr(card, 4, 1) WHEN 'O' THEN 'open' WHEN 'H' THEN 'hatched' WHEN 'F' THEN 'filled' END AS shading
        FROM deal_cards""")
