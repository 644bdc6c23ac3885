import shutil
from pathlib import Path

import pytest

import wordindex

from pin_release import RELEASES
from support import is_postgres, sql_client


@pytest.fixture(params=sorted(path.parent.name for path in RELEASES.glob("*/history.jsonl")))
def release(request):
    return RELEASES / request.param


@pytest.fixture
def pinned(release, location):
    """Where a copy of the release's database is, not yet opened."""
    if is_postgres(location):
        with sql_client(location) as client:
            client.execute((release / "postgresql.sql").read_text("utf-8"))
    else:
        Path(location).parent.mkdir()
        shutil.copyfile(release / "sqlite.db", location)
    return location


@pytest.fixture
def old(pinned):
    with wordindex.connect(pinned) as index:
        yield index
