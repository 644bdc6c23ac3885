"""The `tiles` command."""

from typing import Annotated, Any

import typer

from wordindex._cli.options import UnusedDb
from wordindex._cli.output import BOLD, CYAN, Column, Output, write_lines
from wordindex._text import json_line, printable
from wordindex._tiles.tile_files import bundled_names, load_tile_set
from wordindex._tiles.tile_set import TileSet


def tiles(
    output: Output,
    name: Annotated[str | None, typer.Argument(metavar="[SET_OR_FILE]", help="A tile set, or a TOML file.")] = None,
    db: UnusedDb = None,
) -> None:
    """List the tile sets, or show one."""
    if name is None:
        headings = ["Tiles", "Points", "Blanks", "Bingo"]
        output.show(
            [_overview(load_tile_set(bundled)) for bundled in bundled_names()],
            dict,
            lambda overview: "\t".join(map(str, overview.values())),
            [Column("Name", BOLD), *(Column(heading, right=True) for heading in headings), Column("Description")],
        )
        return
    tile_set = load_tile_set(name)
    kinds = [{"tile": face, **tile} for face, tile in tile_set.definition["tiles"].items()]
    if output.as_json:
        write_lines([json_line(_overview(tile_set) | {"vowels": tile_set.definition["vowels"], "tiles": kinds})])
        return
    output.show(
        [*kinds, {"tile": "?", "count": tile_set.blanks, "points": 0}],
        dict,
        lambda kind: f"{kind['tile']}\t{kind['count']}\t{kind['points']}",
        [Column("Tile", BOLD), Column("Count", right=True), Column("Points", CYAN, right=True)],
    )
    if output.on_terminal:
        totals = "{name}: {total_tiles} tiles, {total_points} points, bingo bonus {bingo_bonus}."
        write_lines(["", printable(totals.format_map(_overview(tile_set))), *_spelling_rules(tile_set)])


def _overview(tile_set: TileSet) -> dict[str, Any]:
    return {
        "name": tile_set.name,
        "total_tiles": sum(tile_set.counts.values()) + tile_set.blanks,
        "total_points": sum(count * tile_set.points[code] for code, count in tile_set.counts.items()),
        "blanks": tile_set.blanks,
        "bingo_bonus": tile_set.bingo_bonus,
        "description": tile_set.definition["description"],
    }


def _spelling_rules(tile_set: TileSet) -> list[str]:
    definition = tile_set.definition
    spellings = (definition["folds"] | definition["list_spellings"]).items()
    rules = [f"{written} is {meaning}" for written, meaning in spellings]
    rules += [f"{small} is {capital}" for capital, small in definition.get("lower_case", {}).items()]
    rules.append("accents that are not tiles fold away" if definition["fold_accents"] else "no other accent folds")
    return [f"Vowels: {' '.join(definition['vowels'])}", f"Spelling: {'; '.join(rules)}."]


def register(app: typer.Typer) -> None:
    app.command()(tiles)
