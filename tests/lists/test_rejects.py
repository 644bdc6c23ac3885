"""No output replaces a file that the command reads."""

import os
import subprocess

import pytest

import wordindex
from wordindex._files.archives import WithAffixes

from support import COMMAND, make_lexicon

FILES = {
    "d.dic": "2\ncat/S\nact\n",
    "d.aff": "SFX S Y 1\nSFX S 0 s .\n",
    "tiles.toml": "[tiles]\n" + "".join(f"{face} = {{count=2, points=1}}\n" for face in "ACST"),
}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    yield
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize("name", FILES)
def test_rejects_replace_no_input_by_any_name(file_index, name, link, dry_run):
    if link:
        link(name, "alias")
    with pytest.raises(wordindex.InputError, match="would overwrite"):
        file_index.import_lexicon("d.dic", tiles="tiles.toml", rejects="alias" if link else name, dry_run=dry_run)


@pytest.mark.parametrize("name", ["d.dic", "d.aff"])
def test_rejects_replace_no_open_input(file_index, name):
    with open("d.dic", "rb") as words, open("d.aff", "rb") as affixes:
        with pytest.raises(wordindex.InputError, match="would overwrite"):
            file_index.import_lexicon(WithAffixes(words, affixes), "d", rejects=name)
        with pytest.raises(wordindex.InputError, match="must be a path"):
            file_index.import_lexicon("d.dic", rejects=affixes.fileno())


def test_rejects_do_not_replace_the_file_on_stdin(db):
    with open("d.dic") as words:
        command = [*COMMAND, "import", "-", "--rejects", "d.dic", "--db", db]
        result = subprocess.run(command, stdin=words, capture_output=True, text=True)
    assert (result.returncode, "would overwrite" in result.stderr) == (2, True)


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_no_output_replaces_the_database(db, suffix, link):
    with wordindex.connect(db) as index:
        lexicon = make_lexicon(index, "cat")
        link(f"{db}{suffix}", "alias")
        with pytest.raises(wordindex.InputError, match="would overwrite the database"):
            index.import_lexicon("d.dic", rejects="alias", dry_run=True)
        for export in lexicon.export, index.export_history, index.export_quiz:
            for target in "alias", "d.dic":
                with pytest.raises(wordindex.InputError, match="exists"):
                    export(target)
        index.check()


@pytest.mark.parametrize("text", ["cat\n3rd\n", "line\treason\tentry\n2\tdigits\tthird\n"], ids=["a list", "rejects"])
def test_rejects_do_not_replace_the_file_behind_a_pipe(db, tmp_path, text):
    (file := tmp_path / "list.txt").write_text(text)
    command = [*COMMAND, "import", "-", "--rejects", file, "--db", db]
    result = subprocess.run(command, input=file.read_bytes(), capture_output=True)
    assert (result.returncode, b"would overwrite" in result.stderr, file.read_text()) == (2, True, text)


def test_rejects_do_not_replace_a_backup(file_index):
    make_lexicon(file_index, "cat")
    file_index.backup("copy.db")
    with pytest.raises(wordindex.InputError, match=r"copy\.db, which is not an earlier import's rejects"):
        file_index.import_lexicon("d.dic", rejects="copy.db")


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_backup_replaces_only_a_plain_file(file_index):
    make_lexicon(file_index, "cat")
    os.mkfifo("pipe")
    os.symlink("d.dic", "link")
    for target in "pipe", "link":
        with pytest.raises(wordindex.InputError, match="a link, a pipe or a device"):
            file_index.backup(target, replace=True)


def test_a_hard_link_to_the_database_is_no_backup(db):
    with wordindex.connect(db) as index:
        make_lexicon(index, "cat")  # this is still in the log, which the other name lacks
        os.link(db, "alias")
        with pytest.raises(wordindex.InputError, match="the database itself"):
            index.restore("alias")


@pytest.mark.parametrize("earlier", [b"", b"line\treason\tentry\n1\tx\t\xc3\xa9\n", b"line\treason\tentry\r\n"])
def test_rejects_replace_an_earlier_run(file_index, tmp_path, earlier):
    (rejects := tmp_path / "rejects.tsv").write_bytes(earlier)
    file_index.import_lexicon("d.dic", rejects=rejects)
    assert rejects.read_text() == "line\treason\tentry\n"
