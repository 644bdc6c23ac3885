"""The public views, as a new database gets them. docs/databases.md lists their columns."""

VIEWS = ("v_words", "v_deals", "v_sets", "v_deal_cards")

# Each code of the signature, in turn, as its tile is shown. A tile whose face is its code is not in `tile_faces`.
_ALPHAGRAM = {
    "sqlite": """(
        WITH RECURSIVE spelled (place, so_far) AS (
            SELECT 1, ''
            UNION ALL
            SELECT place + 1, so_far || coalesce(
                (SELECT shown FROM tile_faces
                WHERE tile_faces.lexicon_id = words.lexicon_id AND code = substr(words.signature, place, 1)),
                substr(words.signature, place, 1))
            FROM spelled WHERE place <= words.length)
        SELECT so_far FROM spelled WHERE place > words.length)""",
    "postgresql": """(
        SELECT string_agg(coalesce(shown, tile.code), '' ORDER BY place)
        FROM unnest(string_to_array(words.signature, NULL)) WITH ORDINALITY AS tile (code, place)
        LEFT JOIN tile_faces ON tile_faces.lexicon_id = words.lexicon_id AND tile_faces.code = tile.code)""",
}
_HAS_FACES = "EXISTS (SELECT 1 FROM tile_faces WHERE tile_faces.lexicon_id = words.lexicon_id)"
_CARDS = {
    "sqlite": """
        SELECT group_concat(card, ' ') FROM (SELECT card FROM deal_cards WHERE deal_id = deals.id ORDER BY place)""",
    "postgresql": "SELECT string_agg(card, ' ' ORDER BY place) FROM deal_cards WHERE deal_id = deals.id",
}


def view_statements(dialect: str) -> list[str]:
    queries = (
        f"""SELECT
            lexicons.name AS lexicon, words.position + 1 AS position, coalesce(words.written, words.word) AS word,
            CASE WHEN {_HAS_FACES} THEN {_ALPHAGRAM[dialect]} ELSE words.signature END AS alphagram,
            words.length AS length, words.points AS score, weight, definition, entry
        FROM lexicons CROSS JOIN words WHERE words.lexicon_id = lexicons.id AND lexicons.state = 'ready'""",
        f"SELECT id, uuid, solved_at, label, ({_CARDS[dialect]}) AS cards, set_count FROM deals",
        "SELECT deal_id, first_card, second_card, third_card FROM deal_sets",
        """SELECT
            deal_id, place + 1 AS place, card,
            CASE substr(card, 1, 1) WHEN 'D' THEN 'diamond' WHEN 'O' THEN 'oval' WHEN 'S' THEN 'squiggle' END AS shape,
            CASE substr(card, 2, 1) WHEN 'R' THEN 'red' WHEN 'P' THEN 'purple' WHEN 'G' THEN 'green' END AS colour,
            CAST(substr(card, 3, 1) AS INTEGER) AS number,
            CASE substr(card, 4, 1) WHEN 'O' THEN 'open' WHEN 'H' THEN 'hatched' WHEN 'F' THEN 'filled' END AS shading
        FROM deal_cards""",
    )
    return [f"CREATE VIEW {name} AS {query}" for name, query in zip(VIEWS, queries, strict=True)]
