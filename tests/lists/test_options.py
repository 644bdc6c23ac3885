"""A reading option is declared once, and every way of reading a list takes it."""

import io
from dataclasses import fields

import pytest
import typer

import wordindex
from wordindex._api.keywords import ListOptions
from wordindex._cli.app import build_app
from wordindex._lists.options import ReadingOptions

NAMES = {option.name for option in fields(ReadingOptions)}


def test_type_checkers_know_every_option():
    assert ListOptions.__annotations__.keys() == NAMES


@pytest.mark.parametrize(
    "words", ["import", "lexicon add-words", "lexicon remove-words", "lexicon annotate", "quiz add"]
)
def test_commands_take_every_option(words):
    command = typer.main.get_command(build_app(words.split()[:1]))
    for word in words.split():
        command = command.commands[word]
    flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    assert {"--no-header", *(f"--{name.replace('_', '-')}" for name in NAMES)} < flags


@pytest.mark.parametrize("option", [{"decimal_mark": ";"}, {"skip_rows": -1}, {"line_regex": 5}, {"min_length": "2"}])
def test_a_bad_value_is_refused(file_index, option):
    with pytest.raises(wordindex.InputError, match=f"{next(iter(option))} must be"):
        file_index.import_lexicon(io.BytesIO(b"cat\n"), **option)
