from wordindex._web import board_routes, models

from support import make_lexicon, serving


def test_games_and_moves_and_no_request_names_a_file(file_index, tmp_path):
    moves = make_lexicon(file_index, "cat act at").moves("empty", "cat", game="wwf")
    (game := tmp_path / "game.toml").write_text('layout = ["...", "...", "..."]')
    (position := tmp_path / "position").write_text("empty")
    with serving() as client:
        games = client.get("/api/games").json()
        assert models.Page[board_routes.BundledGame].model_validate(games).model_dump() == games
        assert games["total"] == 6

        asked = {"position": "empty", "rack": "cat", "game": "wwf"}
        page = client.get("/api/moves", params=asked | {"limit": 2, "offset": 1}).json()
        assert page == {"items": [move.as_dict() for move in moves[1:3]], "total": len(moves)}
        assert models.Page[models.Move].model_validate(page).model_dump() == page
        for wrong in ({"game": str(game)}, {"position": str(position)}, {"layout": str(game)}, {"turn": 1}):
            assert client.get("/api/moves", params=asked | wrong).status_code == 400


def test_score(file_index, tmp_path):
    lexicon = make_lexicon(file_index, "cat")
    (game := tmp_path / "game.toml").write_text('layout = ["...", "...", "..."]')
    with serving() as client:
        for asked in ({"move": "H8 CaT", "rack": "cat?", "game": "wwf"}, {"move": "8H TAC"}):
            move = client.get("/api/score", params={"position": "empty", **asked}).json()
            assert move == lexicon.score("empty", **asked).as_dict() == models.Move.model_validate(move).model_dump()
        assert (move["invalid_words"], move["leave"]) == (["TAC"], None)
        for wrong in ({"move": "1A CAT"}, {"move": "2A CAT", "game": str(game)}):
            assert client.get("/api/score", params={"position": "empty", **wrong}).status_code == 400


def test_equity_and_the_unseen_tiles(file_index, tmp_path):
    make_lexicon(file_index, "gato", "spanish", "spanish")
    lexicon = make_lexicon(file_index, "cat act at")
    moves = lexicon.moves("empty", "cat", sort="equity", limit=None)
    (game := tmp_path / "game.toml").write_text('layout = ["...", "...", "..."]')
    asked = {"position": "empty", "rack": "cat", "lexicon": "test"}
    with serving() as client:
        for count in ("true", "false"):
            page = client.get("/api/moves", params=asked | {"sort": "equity", "count": count}).json()
            assert page == {"items": [move.as_dict() for move in moves], "total": len(moves)}
            assert models.Page[models.Move].model_validate(page).model_dump() == page
        assert client.get("/api/moves", params=asked | {"sort": "equity", "lexicon": "spanish"}).status_code == 400
        for name, has_values in (("test", True), ("spanish", False)):
            position = client.post("/api/page/position", json={"text": "empty", "lexicon": name}).json()
            assert position["has_leave_values"] is has_values

        assert client.get("/api/unseen", params=asked).json() == lexicon.unseen("empty", "cat")
        for wrong in ("wwf-fast", str(game)):
            assert client.get("/api/unseen", params=asked | {"game": wrong}).status_code == 400


def test_the_page_reads_the_rules_in_after_and_keeps_them(file_index):
    after = make_lexicon(file_index, "at").score("empty", "2A AT", game="wordfeud", layout="T../.d./..t").after
    with serving() as client:
        for game in (None, "wordfeud"):
            read = client.post("/api/page/position", json={"text": after, "game": game}).json()
            assert (read["game"], read["layout"]) == ("wordfeud", ["T..", ".d.", "..t"])
            assert client.post("/api/page/position", json={"text": read["position"], "game": game}).json() == read
