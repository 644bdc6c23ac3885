"""The other Pythons that wordindex starts."""

import os
from importlib import import_module

import pytest

from wordindex import InputError
from wordindex._processes import ChildEndedError, ChildPython

from support import make_lexicon, server_process

# Windows hangs if NumPy loads while a thread reads from the pipe that is descriptor 0. This notes what 0 is then.
WATCH_NUMPY = """
import os, stat, sys

def note(event, arguments):
    if event == "import" and arguments[0] == "numpy" and "wordindex._web.import_process" in sys.orig_argv:
        with open(os.environ["NOTES"], "a") as notes:
            print("pipe" if stat.S_ISFIFO(os.fstat(0).st_mode) else "no pipe", file=notes)

sys.addaudithook(note)
"""
ECHO = """
import os
from wordindex._errors import InputError
from wordindex._processes import from_parent, to_parent

def echo(*arguments):
    to_parent((arguments, os.read(0, 9), from_parent()))
    raise InputError("no more", option="rack")
"""


def test_a_child_gets_its_arguments_and_its_input_but_not_on_descriptor_0(tmp_path, monkeypatch):
    (tmp_path / "echo.py").write_text(ECHO)
    monkeypatch.syspath_prepend(tmp_path)
    with ChildPython(import_module("echo").echo, 1, "two") as child:
        child.send(b"\r\n\x1a\xff")
        assert child.receive() == ((1, "two"), b"", b"\r\n\x1a\xff")
        with pytest.raises(InputError, match="no more") as raised:
            child.receive()
        assert raised.value.option == "rack"
        with pytest.raises(ChildEndedError):
            child.receive()


def test_an_upload_does_not_load_numpy_beside_a_pipe_on_stdin(file_index, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCH_NUMPY)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path, "NOTES": str(tmp_path / "notes"), "WORDINDEX_ADMIN_TOKEN": "secret"}
    make_lexicon(file_index, "cat")
    with server_process(env=environment) as (_, client):
        response = client.put("/api/lexicons/new", content="dog", headers={"Authorization": "Bearer secret"})
    assert response.status_code == 201
    assert set((tmp_path / "notes").read_text().splitlines()) == {"no pipe"}
