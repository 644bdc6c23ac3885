import os
import signal
import uuid
from collections import Counter
from functools import cache

import psycopg
import pytest
from hypothesis import HealthCheck, settings

import wordindex

from pin_release import unpack

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A job started in the background ignores SIGINT, and so would every process that a test starts and then interrupts.
# A handler, unlike "ignore", is not inherited.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be skipped: whatever the tests need is installed there."""
    report = yield
    if report.skipped and os.environ.get("WORDINDEX_TEST_SKIP_NOTHING"):
        report.outcome, report.longrepr = "failed", f"Not run: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(
        report.longrepr[-1].removeprefix("Skipped: ") for report in terminalreporter.getreports("skipped")
    )
    for reason, count in reasons.items():
        terminalreporter.line(f"Skipped {count} {reason}.")


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    """No test may touch the developer's own database."""
    for setting in ("DB", "LEXICON", "MEMORY_MB", "TOKEN", "ADMIN_TOKEN"):
        monkeypatch.delenv(f"WORDINDEX_{setting}", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    for variable in ("XDG_DATA_HOME", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


@pytest.fixture
def db(tmp_path, monkeypatch):
    """A SQLite file, not yet made, that commands use unless told otherwise."""
    path = tmp_path / "data" / "words.db"
    monkeypatch.setenv("WORDINDEX_DB", str(path))
    return path


@pytest.fixture
def file_index(db):
    with wordindex.connect(db) as index:
        yield index


@pytest.fixture
def postgres_url(monkeypatch):
    """A new database that commands use. Its collation would put CH after H, and a before B."""
    server = os.environ.get("WORDINDEX_TEST_POSTGRES")
    if not server:
        pytest.skip("PostgreSQL tests: run `scripts/postgres_cluster.py python3 scripts/test.py` to include them")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'cs'")
        url = f"{server.rpartition('/')[0]}/{name}"
        monkeypatch.setenv("WORDINDEX_DB", url)
        yield url
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["db", "postgres_url"], ids=["sqlite", "postgresql"])
def location(request):
    return str(request.getfixturevalue(request.param))


@pytest.fixture
def index(location):
    with wordindex.connect(location) as index:
        yield index


@pytest.fixture(scope="session")
def released_code(tmp_path_factory):
    """`released_code(COMMIT)` is a folder with that release's own code, for PYTHONPATH."""
    return cache(lambda commit: unpack(commit, tmp_path_factory.mktemp(commit)))
