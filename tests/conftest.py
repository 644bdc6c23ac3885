import pytest
from hypothesis import HealthCheck, settings

import wordindex

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    """No test may touch the developer's own database."""
    for variable in ("WORDINDEX_DB", "WORDINDEX_LEXICON", "WORDINDEX_TOKEN", "NO_COLOR"):
        monkeypatch.delenv(variable, raising=False)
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
def location(db):
    return str(db)


@pytest.fixture
def index(location):
    with wordindex.connect(location) as index:
        yield index
