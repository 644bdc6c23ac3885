"""Learn the leave values that ship in wordindex/_leaves/data, from the public-domain word list ENABLE.

Run it with the project installed. The seed is fixed, so the same list gives the same files.
"""

import argparse
import tempfile
from pathlib import Path

import wordindex
from wordindex._board.game_files import bundled_names, choose_game
from wordindex._leaves.model import write_model
from wordindex._leaves.values import SHIPPED, required_values

POSITIONS = {"scrabble": 30_000}  # the most played game; the others get the usual number
SEED = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("enable", type=Path, help="the path of enable1.txt")
    parser.add_argument("games", nargs="*", metavar="GAME", help="else every bundled game")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, wordindex.connect(Path(folder) / "enable.db") as index:
        index.import_lexicon(arguments.enable, name="enable", tiles="english")
        lexicon = index.lexicon("enable")
        snapshot = lexicon._handle.latest()
        games = [choose_game(snapshot.tiles, each) for each in arguments.games or bundled_names()]
        for name in sorted({game.leaves_of for game in games}):
            lexicon.learn_leaves(game=name, positions=POSITIONS.get(name), seed=SEED)
            values = required_values(snapshot, choose_game(snapshot.tiles, name))
            (SHIPPED / f"{name}.json").write_text(write_model(values), "utf-8")
            print(f"Wrote {name}.json", flush=True)


if __name__ == "__main__":
    main()
