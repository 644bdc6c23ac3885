"""PUT /api/lexicons/{name}, on real servers."""

import gzip
import json
import os
import re
import select
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields
from http.client import HTTPResponse
from pathlib import Path

import pytest

import wordindex
from wordindex._lists.options import ReadingOptions

from support import make_lexicon, random_words, run, server_process, sql_client, wait_until, zipped

LINES = {"Accept": "application/x-ndjson"}
FORM = {"Content-Type": "multipart/form-data; boundary=b"}
DIC, AFF = b"2\ncat/S\ndog/S\n", b"SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n"
LONG_LIST = "\n".join(random_words(150_000)).encode()


class Server:
    def __init__(self, process, client, location, folder):
        self.process, self.client, self.location, self.folder = process, client, location, folder
        client.headers["Authorization"] = "Bearer secret"

    def put(self, name, body=None, headers=None, files=None, **query):
        return self.client.put(f"/api/lexicons/{name}", content=body, headers=headers, files=files, params=query)

    def has(self, lexicon, word):
        return self.client.get("/api/judge", params={"lexicon": lexicon, "word": word}).json()["valid"]

    @contextmanager
    def begun(self, target, framing, body=b""):
        """A connection on which a request has been begun."""
        with socket.create_connection(("127.0.0.1", self.client.base_url.port), timeout=60) as connection:
            head = f"PUT /api/lexicons/{target} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer secret\r\n"
            connection.sendall(f"{head}{framing}\r\n\r\n".encode() + body)
            yield connection

    def rows(self):
        with sql_client(self.location) as sql:
            return sql.execute("SELECT name, state, word_count FROM lexicons ORDER BY id").fetchall()

    def importers(self):
        """The command line of each of this server's import processes, by its id."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                command = (process / "cmdline").read_text(errors="replace")
                if "import_process" in command and f"={self.folder}\0".encode() in (process / "environ").read_bytes():
                    found[int(process.name)] = command
        return found

    @contextmanager
    def leaving_nothing(self):
        before = self.rows()
        yield
        wait_until(lambda: not self.importers())
        assert self.rows() == before
        assert list(self.folder.iterdir()) == []


@contextmanager
def started(location, folder):
    with wordindex.connect(location) as index:
        make_lexicon(index, "old words", name="old")
    folder.mkdir()
    environment = os.environ | {"WORDINDEX_ADMIN_TOKEN": "secret", "TMPDIR": str(folder)}
    with server_process("--db", location, env=environment, start_new_session=True) as (process, client):
        yield Server(process, client, location, folder)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("uploads")
    with started(folder / "words.db", folder / "temporary") as server:
        yield server


def form(*files):
    head = '--b\r\nContent-Disposition: form-data; name="{}"; filename="{}"\r\n\r\n'
    return b"".join(head.format(*names).encode() + content + b"\r\n" for *names, content in files) + b"--b--\r\n"


def answer(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.load(response)


def test_an_upload_is_imported_once_and_replaced_only_on_request(server):
    first = server.put("mine", b"cat\ndog\ncat\n")
    assert (first.status_code, first.json()["words"], first.json()["duplicates"]) == (201, 2, 1)
    assert server.put("mine", b"cat\ndog\ncat\n").status_code == 200
    with server.leaving_nothing():
        taken = server.put("mine", b"emu\n", LINES)
    assert taken.status_code == 409
    assert taken.json()["detail"] == 'there is a lexicon "mine" already; say `replace=true`, or give another name'
    assert taken.json()["option"] == "replace"
    with wordindex.connect(server.location) as index:
        index.lexicon("mine").add_words(["yak"])
    edited = server.put("mine", b"emu\n", replace=True)
    assert (edited.status_code, "`force=true`" in edited.json()["detail"]) == (409, True)
    assert server.put("mine", gzip.compress(b"emu\n"), replace=True, force=True, use=True).status_code == 201
    assert (server.has("", "emu"), server.has("mine", "cat")) == (True, False)


def test_a_dry_run_gives_the_commands_summary_and_a_plan_that_can_be_corrected(server, tmp_path):
    (file := tmp_path / "list.csv").write_text("word,other,count\ncat,emu,3\ndog,yak,5\nr2d2,ox,1\n")
    with server.leaving_nothing():
        tried = server.put("list", file.read_bytes(), filename="list.csv", dry_run=True)
    told = json.loads(run("import", file, "--dry-run", "--json", "--db", server.location).stdout)
    assert tried.status_code == 200
    assert tried.json() == told
    assert [each["word"] for each in told["first_words"]] == ["CAT", "DOG"]
    plan = {name: value for name, value in told["plan"].items() if value is not None}
    assert server.put("list", file.read_bytes(), **plan | {"column": 2}).status_code == 201
    assert server.has("list", "yak")


@pytest.mark.parametrize(
    ("name", "upload"),
    [
        ("form", {"files": [("file", ("en.aff", AFF)), ("file", ("en.dic", DIC))]}),
        ("fields", {"files": {"file": ("blob", DIC), "aff": ("blob", AFF)}}),
        ("unchosen", {"body": form(("a", "en.dic", DIC), ("b", "", b""), ("c", "en.aff", AFF)), "headers": FORM}),
        ("zip", {"body": zipped(**{"en.dic": DIC, "en.aff": AFF})}),
    ],
)
def test_a_hunspell_dictionary_comes_with_its_affixes(server, name, upload):
    assert server.put(name, expand=True, **upload).json()["words"] == 4
    assert server.has(name, "dogs")


def test_a_name_is_any_printable_text(server):
    assert server.put("a%2Fb%20%C3%B1", b"cat\n").json()["name"] == "a/b ñ"
    assert server.put("a%00b", b"cat\n").status_code == 400


def test_progress_comes_as_lines(server):
    response = server.put("lines", LONG_LIST[:600_000], LINES)  # long enough to be read in several pieces
    *progress, last = map(json.loads, response.iter_lines())
    shares = [line["done"] for line in progress]
    assert (response.status_code, response.headers["content-type"]) == (200, LINES["Accept"])
    assert {line["task"] for line in progress} == {"Importing lines"}
    assert (shares, shares[0] < 1, shares[-1]) == (sorted(shares), True, 1)
    assert server.rows()[-1] == ("lines", "ready", last["summary"]["words"])


def test_a_fault_late_in_the_file_is_the_last_line(server):
    with server.leaving_nothing():
        response = server.put("late", LONG_LIST[:200_000] + LONG_LIST[:200_000].replace(b"a", "ą".encode()), LINES)
    first, *_, last = map(json.loads, response.iter_lines())
    assert "done" in first
    assert "`tiles=english` imports it anyway" in last["detail"]


def test_a_request_names_no_file_of_the_servers(server, tmp_path):
    (tmp_path / "en.aff").write_bytes(AFF)
    tiles = Path(wordindex.__file__).parent / "_tiles" / "data" / "english.toml"
    with server.leaving_nothing():
        for query in ({"tiles": str(tiles)}, {"rejects": str(server.folder / "out")}, {"db": "other.db"}):
            assert server.put("new", b"cat\n", **query).status_code == 422
        refused = server.put("new", DIC, filename=str(tmp_path / "en.dic"), expand=True)
    assert refused.json()["detail"].startswith("the inflected forms need the .aff file that goes with en.dic")


PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\ncat\ndog\r\n'


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        ({"body": zipped(one="cat", two="dog")}, r"the upload holds several files; choose .* with `member`$"),
        ({"body": b"cat,emu\ndog,yak\nhen,owl\n"}, "`column"),
        ({"body": b""}, "^the upload"),
        ({"body": b"cat", "decimal_mark": "x"}, "^decimal_mark must be"),
        ({"body": PART + PART[:-4], "headers": FORM}, "cut off"),
        ({"body": PART * 11 + b"--b--", "headers": FORM}, "one or two files"),
        ({"body": b"--b\r\nno header\r\n\r\n", "headers": FORM}, "not valid multipart"),
        ({"body": PART, "headers": {"Content-Type": "multipart/form-data"}}, "not valid multipart"),
        ({"files": {"file": ("a.txt", b"ZWVl", "text/plain", {"Content-Transfer-Encoding": "base64"})}}, '"base64"'),
        ({"files": {"a": ("a.txt", b"cat"), "b": ("b.txt", b"dog")}}, "must have one file"),
        ({"files": {"file": ("a.txt", b"cat"), "tiles": (None, b"french")}}, "options go in the query"),
        ({"files": {"file": ("a.gz", b"\x1f\x8b" * 2**20)}}, r"^cannot unpack a\.gz"),
    ],
)
def test_bad_input_is_refused_in_the_routes_terms(server, upload, cause):
    with server.leaving_nothing():
        refused = server.put("bad", **upload)
    assert refused.status_code == 400
    assert re.search(cause, refused.json()["detail"])
    assert "--" not in refused.json()["detail"]


def test_a_malformed_form_is_no_error_in_the_servers_log(tmp_path):
    with started(tmp_path / "words.db", tmp_path / "temporary") as server:
        assert server.put("bad", PART, {"Content-Type": "multipart/form-data"}).status_code == 400
        server.process.terminate()
        assert "boundary" not in server.process.stderr.read()


def test_notes_and_reasons_name_parameters(server):
    assert "`expand=false`" in server.put("x", DIC, filename="a.dic", dry_run=True).json()["detail"]
    summary = server.put("x", b"1 cat\n2 dog\nend\n", line_regex=r"\d (?P<word>\w+)", dry_run=True).json()
    assert summary["rejections"][0]["reason"] == "no match for `line_regex`"


def test_every_reading_option_is_described(server):
    described = server.client.get("/openapi.json").json()["paths"]["/api/lexicons/{name}"]["put"]["parameters"]
    assert {each["name"] for each in described} > {option.name for option in fields(ReadingOptions)}


@pytest.mark.parametrize(
    ("framing", "body"), [("Content-Length: 99", b"cat\ndog\n"), ("Transfer-Encoding: chunked", b"8\r\ncat\ndog\n\r\n")]
)
def test_a_body_that_is_cut_off_stores_nothing(server, framing, body):
    with server.leaving_nothing(), server.begun("cut", framing, body) as connection:
        wait_until(server.importers)
        connection.shutdown(socket.SHUT_WR)
        assert answer(connection) == (400, {"detail": "the body was cut off", "option": None})


def test_a_body_over_the_limit_is_refused(server):
    too_large = 413, {"detail": "the body is over the limit of 512 MiB", "option": None}
    with server.leaving_nothing():
        with server.begun("large", f"Content-Length: {512 * 2**20 + 1}") as connection:
            assert answer(connection) == too_large
        with server.begun("large", "Transfer-Encoding: chunked") as connection:
            for _ in range(512):
                connection.sendall(b"100000\r\n" + b"cat\n" * 2**18 + b"\r\n")
            connection.sendall(b"1\r\na\r\n")
            assert answer(connection) == too_large


def test_a_stalled_upload_ends_a_steady_one_does_not_and_a_third_is_one_too_many(server):
    with ExitStack() as stack:
        steady = stack.enter_context(server.begun("slow", "Transfer-Encoding: chunked"))
        wait_until(server.importers)
        stalled = stack.enter_context(server.begun("stall", "Content-Length: 16"))
        wait_until(lambda: len(server.importers()) == 2)
        third = server.put("third", b"cat\n")
        assert (third.status_code, "limit of 2 imports" in third.json()["detail"]) == (429, True)
        while not select.select([stalled], [], [], 1)[0]:  # the steady one began first, and so outlasts the limit
            steady.sendall(b"4\r\ncat\n\r\n")
        steady.sendall(b"0\r\n\r\n")
        assert answer(stalled) == (408, {"detail": "the body stalled: nothing came for 10 seconds", "option": None})
        assert answer(steady)[0] == 201
    assert server.put("third", b"cat\n").status_code == 201
    assert "stall" not in [name for name, *_ in server.rows()]


@contextmanager
def replacing_old(server, accept="*/*"):
    """A connection whose import has begun to store a hidden lexicon."""
    framing = f"Accept: {accept}\r\nContent-Length: {len(LONG_LIST)}"
    with server.begun("old?replace=true", framing, LONG_LIST) as connection:
        wait_until(lambda: ("old", "loading", 0) in server.rows())
        yield connection


@pytest.mark.parametrize("accept", ["*/*", LINES["Accept"]])
def test_an_import_ends_when_its_client_goes(server, accept):
    with server.leaving_nothing(), replacing_old(server, accept):
        assert server.has("old", "words")


def kill_importer(server):
    os.kill(*server.importers(), signal.SIGKILL)


def has_temporary_file(server):
    """Whether an import has one open, with or without a name."""
    with suppress(OSError):
        opened = [file for importer in server.importers() for file in Path(f"/proc/{importer}/fd").iterdir()]
        return any(file.readlink().is_relative_to(server.folder) for file in opened)


def test_a_dry_run_that_is_killed_leaves_no_file(server):
    framing = f"Accept: {LINES['Accept']}\r\nContent-Length: {len(LONG_LIST)}"
    with server.leaving_nothing(), server.begun("x?dry_run=true", framing, LONG_LIST) as connection:
        assert connection.recv(1)  # the first line of progress
        kill_importer(server)


def test_an_import_that_is_killed_within_a_form_leaves_no_file(server):
    body = PART + b"cat\n" * 3 * 2**20  # more than is kept in memory
    framing = f"Content-Type: {FORM['Content-Type']}\r\nContent-Length: {len(body) + 99}"
    with server.leaving_nothing(), server.begun("form", framing, body):
        wait_until(lambda: has_temporary_file(server))
        kill_importer(server)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_an_import_that_is_signalled_tells_its_client(server, number):
    with server.leaving_nothing(), replacing_old(server) as connection:
        os.kill(*server.importers(), number)
        assert answer(connection) == (
            503,
            {"detail": "the import was stopped before its end; send the file again", "option": None},
        )
    assert list(server.location.parent.glob("*.lock")) == []


@pytest.mark.parametrize("ending", ["stopped", "killed", "killed with its workers"])
def test_a_server_that_ends_during_an_upload_leaves_the_old_lexicon_whole(location, tmp_path, ending):
    with started(location, tmp_path / "temporary") as server, server.leaving_nothing(), replacing_old(server):
        ((importer, command),) = server.importers().items()
        assert location not in command
        os.kill(importer, signal.SIGSTOP)  # so that the import outlasts the seconds that a stopping server gives it
        try:
            kill = os.killpg if ending == "killed with its workers" else os.kill
            kill(server.process.pid, signal.SIGTERM if ending == "stopped" else signal.SIGKILL)
            server.process.wait()
        finally:
            os.kill(importer, signal.SIGCONT)
        wait_until(lambda: not server.importers())
    with wordindex.connect(location) as index:
        index.check()
        assert list(index.lexicon("old")) == ["OLD", "WORDS"]


def test_two_servers_on_one_postgresql_see_each_others_imports(postgres_url, tmp_path):
    with started(postgres_url, tmp_path / "one") as one, started(postgres_url, tmp_path / "two") as two:
        for writer, reader, word in [(one, two, "cat"), (two, one, "dog")]:
            assert not reader.has("old", word)
            assert writer.put("old", word.encode(), replace=True).status_code == 201
            assert reader.has("old", word)
        with ThreadPoolExecutor() as pool:
            raced = pool.map(lambda server, body: server.put("new", body).status_code, [one, two], [b"emu", b"yak"])
        assert sorted(raced) == [201, 409]
