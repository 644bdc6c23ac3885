"""The manual names everything that is public, and its examples work."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import wordindex
from wordindex._cli.app import build_app
from wordindex._lists.formats import FORMATS
from wordindex._web.app import create_api
from wordindex._web.service import Service
from wordindex._web.settings import Settings

from support import as_file, run, weighted_lexicon

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def unmentioned(names, text):
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


def commands_and_options(command, name="wordindex"):
    yield name
    yield from (option for parameter in command.params for option in parameter.opts if option.startswith("--"))
    for part, child in getattr(command, "commands", {}).items():
        yield from commands_and_options(child, f"{name} {part}")


def test_every_command_option_and_format():
    names = set(commands_and_options(typer.main.get_command(build_app())))
    assert {"wordindex set solve", "--no-save"} < names
    assert unmentioned(names, "".join(PAGES.values())) == unmentioned(FORMATS, page("word-lists")) == []


def test_every_public_name():
    members = [name for kind in (wordindex.Index, wordindex.Lexicon) for name in vars(kind) if name[0] != "_"]
    assert unmentioned([*wordindex.__all__, *members], page("python")) == []


def test_every_route():
    assert unmentioned(create_api(Service(Settings())).openapi()["paths"], page("server")) == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, heading in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", PAGES[path]):
        assert (path.parent / file).exists(), file
        assert not heading or f"# {heading.replace('-', ' ')}\n" in PAGES[path.parent / file].lower()


def test_the_example_tile_set(file_index, tmp_path):
    (tmp_path / "club.toml").write_text(re.search("(?s)```toml(.*?)```", page("tiles"))[1], "utf-8")
    file_index.import_lexicon(as_file("chæt tö"), tiles=tmp_path / "club.toml")
    assert file_index.lexicon().best("[ch]tea").played == "[CH]AET"


def test_every_recipe_finds_something(db):
    assert run("db", "upgrade").returncode == 0
    recipes = re.findall("(?m)^wordindex (.*)", page("recipes"))
    assert len(recipes) >= 5
    assert [recipe for recipe in recipes if run(*shlex.split(recipe, comments=True)).returncode] == []


def test_the_strongest_move_in_the_readme(db):
    assert run("db", "upgrade").returncode == 0
    readme = PAGES[ROOT / "README.md"]
    board = re.search("(?m)^board=(.*)", readme)[1]
    examples = re.findall(r"wordindex moves \$board (.*)# first is (\S+) (\S+) for (\d+), keeping (\S+)", readme)
    assert len(examples) == 2
    for arguments, *first in examples:
        assert run("moves", board, *shlex.split(arguments)).stdout.split()[:4] == first


def test_the_recipes_in_python(file_index, capsys):
    words = {"plates": 50, "quiet": 70, "quite": 70, "spat": 50, "tat": 50, "at": 90, "rang": 50, "sing": 50}
    weighted_lexicon(file_index, words)
    boggle, word_of_the_day = re.findall("(?s)```python(.*?)```", page("recipes"))
    exec(boggle, {})
    assert capsys.readouterr().out == "PLATES QUITE RANG SPAT\n"
    exec(word_of_the_day, {})
    assert capsys.readouterr().out in ("QUIET\n", "QUITE\n")


def test_the_example_with_processes(file_index, tmp_path):
    file_index.import_lexicon(as_file("ethanes quartzy"))
    (tmp_path / "example.py").write_text(re.findall("(?s)```python(.*?)```", page("python"))[1])
    assert "played='QUARTZy'" in subprocess.check_output([sys.executable, tmp_path / "example.py"], text=True)


def test_the_example_program(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("enable.txt").write_text("ethanes\nquip\nquips\n")
    exec(re.search("(?s)```python(.*?)```", page("python"))[1], {})
    assert {"ETHANEs 9 ", "QUIP ['S']"} < set(capsys.readouterr().out.splitlines())
