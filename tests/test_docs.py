"""The manual is true: its examples run, and what it names exists as it says."""

import ast
import doctest
import inspect
import random
import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
import typer

import wordindex
from wordindex._cli.app import build_app
from wordindex._lists.formats import FORMATS
from wordindex._web.app import create_api
from wordindex._web.service import Service
from wordindex._web.settings import Settings

from support import COMMAND, as_file, program_on_terminal, weighted_lexicon

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = [path for path in PAGES if path.stem not in ("benchmarks", "development")]
CLI = typer.main.get_command(build_app())


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def blocks(language, text):
    return re.findall(f"(?s)```{language}\n(.*?)```", text)


def code_spans(text):
    return re.findall("`([^`]+)`", re.sub("(?s)```.*?```", "", text))


def unmentioned(names, text):
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


def commands(command=CLI):
    yield command
    for child in getattr(command, "commands", {}).values():
        yield from commands(child)


def flags(command):
    return {"--help", *(flag for option in command.params for flag in [*option.opts, *option.secondary_opts])}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_every_command_and_option_has_help():
    options = [option for command in commands() for option in command.params if option.param_type_name == "option"]
    assert "no_save" in {option.name for option in options}
    assert [each.name for each in [*commands(), *options] if not each.help and not each.hidden] == []


@pytest.mark.parametrize("path", MANUAL, ids=lambda path: path.name)
def test_the_commands_and_options_that_a_page_names_exist(path):
    spans = code_spans(PAGES[path])
    lines = [line for block in blocks("(?:sh|console)", PAGES[path]) for line in block.splitlines()]
    calls = [call for line in spans + lines for call in re.findall(r"(?:^|[$|] )\s*wordindex ([^|#]*)", line)]
    calls += [span for span in spans if " " in span and span.split()[0] in CLI.commands]
    for call in calls:
        command, words = CLI, call.split()
        while hasattr(command, "commands") and words and re.fullmatch("[a-z][a-z-]*", words[0]):
            command = command.commands[words.pop(0)]
        assert flags_in(call) <= flags(command), call
    named_alone = flags_in(" ".join(span for span in spans if span.startswith("--")))
    assert named_alone <= {flag for command in commands() for flag in flags(command)}


@pytest.mark.parametrize("path", [ROOT / "README.md", ROOT / "docs" / "guide.md"], ids=lambda path: path.name)
def test_the_examples_run_in_order_and_print_what_is_shown(path, tmp_path, monkeypatch):
    """An example may leave out all of its output, or a part with `...`."""
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks("console", PAGES[path])))
    assert len(examples) > 5
    for line, shown in examples:
        script = f'set -eo pipefail; wordindex() {{ {shlex.join(COMMAND)} "$@" 2>>notes.txt; }}; {line}'
        Path("notes.txt").write_text("")
        status, screen = program_on_terminal(["bash", "-c", script], NO_COLOR="1")
        printed = re.sub("\x1b.*?m", "", screen) + Path("notes.txt").read_text("utf-8")
        assert status == 0, (line, printed)
        loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert not shown or doctest.OutputChecker().check_output(shown, printed, loosely), (line, printed)


def test_every_format():
    assert unmentioned(FORMATS, page("word-lists")) == []


def test_every_public_name():
    kinds = wordindex.Index, wordindex.Lexicon, wordindex.Quiz
    members = [name for kind in kinds for name in vars(kind) if name[0] != "_"]
    assert unmentioned([*wordindex.__all__, *members], page("python")) == []


def test_every_key_of_a_result():
    results = [kind for kind in map(partial(getattr, wordindex), wordindex.__all__) if hasattr(kind, "as_dict")]
    assert wordindex.Play in results
    assert unmentioned({key for kind in results for key in kind._keys}, page("python").split("## Results")[1]) == []


def documented_signatures():
    for heading in ("Functions", "Index", "Lexicon", "Quiz"):
        owner = getattr(wordindex, heading, wordindex)
        for span in code_spans(page("python").split(f"\n## {heading}\n")[1].split("\n## ")[0]):
            if re.fullmatch(r"\w+\(.*\)", span):
                yield pytest.param(owner, span, id=f"{heading}.{span.partition('(')[0]}")


def unpacked_keywords(function, parameter):
    """Each key of the TypedDict in `**options: Unpack[...]`, with the default that it declares."""
    annotation = parameter.annotation
    if isinstance(annotation, str):
        annotation = eval(annotation, names_for_type_checkers(function))
    hints = get_type_hints(get_args(annotation)[0], include_extras=True)
    return {key: getattr(getattr(hint, "__metadata__", [None])[0], "default", None) for key, hint in hints.items()}


def names_for_type_checkers(function):
    """The names in the function's module, with those that it imports only under TYPE_CHECKING."""
    module = inspect.getmodule(function)
    names = dict(vars(module))
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.ImportFrom):
            exec(ast.unparse(node), names)
    return names


@pytest.mark.parametrize(("owner", "text"), list(documented_signatures()))
def test_a_documented_signature_is_the_real_one(owner, text):
    name, scope = text.partition("(")[0], {}
    exec(f"def {text}: pass", scope)
    function = inspect.unwrap(getattr(owner, name))
    shown = list(inspect.signature(scope[name]).parameters.values())
    real = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]

    def of_kind(kind, parameters):
        return [(each.name, each.default) for each in parameters if each.kind == kind]

    kinds = inspect.Parameter
    assert of_kind(kinds.POSITIONAL_OR_KEYWORD, shown) == of_kind(kinds.POSITIONAL_OR_KEYWORD, real)
    shown_keywords, real_keywords = (dict(of_kind(kinds.KEYWORD_ONLY, each)) for each in (shown, real))
    if real and real[-1].kind == kinds.VAR_KEYWORD:
        real_keywords = unpacked_keywords(function, real[-1]) | real_keywords
    if of_kind(kinds.VAR_KEYWORD, shown):
        assert shown_keywords.items() < real_keywords.items()
    else:
        assert shown_keywords == real_keywords


def test_the_routes_that_the_manual_names_exist():
    routes = create_api(Service(Settings())).openapi()["paths"]
    named = set(re.findall(r"(?:[` ]|:8000)(/api/[a-z/{}-]*[a-z}])[`? ]", "".join(PAGES[path] for path in MANUAL)))
    assert "/api/best" in named
    assert {re.sub("/(mine|scowl)", "/{name}", route) for route in named} <= set(routes)


@pytest.mark.parametrize("name", ["design", "development"])
def test_the_files_that_developers_are_sent_to_exist(name):
    files = [span for span in code_spans(page(name)) if re.fullmatch(r"[\w/]+(\.py|\.js|/)", span)]
    folders = ROOT, ROOT / "wordindex", ROOT / "wordindex" / "_web" / "static"
    assert len(files) > 10
    assert [file for file in files if not any((folder / file).exists() for folder in folders)] == []


@pytest.mark.parametrize("path", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if heading:
            titles = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_the_example_game(file_index, tmp_path):
    (tmp_path / "club.toml").write_text(blocks("toml", page("boards"))[0], "utf-8")
    file_index.import_lexicon(as_file("at"))
    assert file_index.lexicon().moves("empty", "at", game=tmp_path / "club.toml")[0].score == 5


def test_the_example_of_boggle(file_index, capsys):
    words = {"plates": 50, "quiet": 70, "quite": 70, "spat": 50, "tat": 50, "at": 90, "rang": 50, "sing": 50}
    weighted_lexicon(file_index, words)
    exec(blocks("python", page("guide"))[0], {})
    assert capsys.readouterr().out == "PLATES QUITE RANG SPAT\n"


def test_the_example_of_a_whole_game(file_index, capsys):
    lexicon, mistakes = file_index.lexicon(), ["8H", "A1 AT"]

    def person(prompt):
        position, rack = re.match(r"(.*)\nYou hold (\S+)\.", prompt).groups()
        plays = [f"{move.square} {move.played}" for move in lexicon.moves(position, rack, limit=1)]
        return (mistakes or plays or [""]).pop()

    random.seed(1)
    exec(blocks("python", page("guide"))[1], game := {"input": person})
    printed = capsys.readouterr().out
    assert "must cover the centre" in printed
    assert not game["bag"]
    finals = re.search(r"\nYou (\d+)\nComputer (\d+)\n$", printed).groups()
    left = sum(lexicon.points.get(tile, 0) for rack in game["racks"].values() for tile in rack)
    scored = sum(map(int, re.findall(r" for (\d+)", printed)))
    assert sum(map(int, finals)) == scored - (left if all(game["racks"].values()) else 0)


def test_the_example_tile_set(file_index, tmp_path):
    (tmp_path / "club.toml").write_text(re.search("(?s)```toml(.*?)```", page("tiles"))[1], "utf-8")
    file_index.import_lexicon(as_file("chæt tö"), tiles=tmp_path / "club.toml")
    assert file_index.lexicon().best("[ch]tea").played == "[CH]AET"


def test_the_example_with_processes(file_index, tmp_path):
    file_index.import_lexicon(as_file("ethanes quartzy"))
    (tmp_path / "example.py").write_text(re.findall("(?s)```python(.*?)```", page("python"))[1])
    assert "played='QUARTZy'" in subprocess.check_output([sys.executable, tmp_path / "example.py"], text=True)


def test_the_example_program(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("enable.txt").write_text("ethanes\nquip\nquips\n")
    exec(re.search("(?s)```python(.*?)```", page("python"))[1], {})
    assert {"ETHANEs 9 ", "QUIP ['S']"} < set(capsys.readouterr().out.splitlines())
