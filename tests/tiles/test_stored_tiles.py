"""A bundled tile set is stored as it was released, and is read back as it is today."""

import hashlib

import pytest

from wordindex._lexicons.snapshot import read_tiles, write_tiles
from wordindex._tiles.tile_files import bundled_names, load_tile_set

RELEASED = (
    "catalan czech danish dutch english finnish french german italian "
    "norwegian polish portuguese russian spanish super swedish turkish wwf"
)


def test_the_stored_text_is_that_of_the_releases():
    """Otherwise a list that a release imported would not be known again. The digest was taken with 8dafb47."""
    text = "".join(write_tiles(load_tile_set(name)) for name in RELEASED.split())
    digest = "30dac1e871cb93953ac29941b7e7b38780daacbddf60172b7d1ff77859d7b3f1"
    assert hashlib.sha256(text.encode()).hexdigest() == digest


@pytest.mark.parametrize("name", bundled_names())
def test_a_stored_set_has_todays_accents_and_code_pages(name):
    tiles = load_tile_set(name)
    assert read_tiles(write_tiles(tiles)).definition == tiles.definition
