"""The table `signatures`: its stored format, and the statements that search it.

A key is a lexicon's id and a signature, "7:AEINST". A word of up to seven tiles is under its own signature, and
under each that has one of its tiles as a blank, "7:?EINST". Its entry there is its position in eight digits and then
its codes, so that entries sort in list order. Spaces divide the entries of a key.

A lookup takes many keys at once, as the members of a JSON object: `"a":"7:ACT","a":"7:AST","b":"7:AT"`. Each member is
a probe. Its name is a tag of one character, which the caller chooses and gets back with the words, usually to stand
for a score. Each lookup names the revision that it expects, and finds nothing in any other.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordindex._storage.database import Database
from wordindex._tiles.tile_set import BLANK

if TYPE_CHECKING:
    from wordindex._storage.word_arrays import WordArrays

SIGNATURE_TILES = 7
POSITION_DIGITS = 8
BETWEEN_ENTRIES = " "
_KEYS_PER_PAGE = 4096

# CROSS JOIN fixes SQLite's order of loops: one index search a probe, in the order of the probes. With a plain join
# it may walk the whole table. LIMIT 1 keeps PostgreSQL from doing the same.
ENTRIES = {
    "sqlite": """
        SELECT probe.key, entries FROM lexicons CROSS JOIN json_each(?) AS probe CROSS JOIN signatures
        WHERE lexicons.id = ? AND lexicons.revision = ? AND lexicon_signature = probe.value""",
    "postgresql": """
        SELECT probe.key, entries FROM lexicons, json_each_text(%s::json) WITH ORDINALITY AS probe (key, value, place),
            LATERAL (SELECT entries FROM signatures WHERE lexicon_signature = probe.value LIMIT 1) AS found
        WHERE lexicons.id = %s AND lexicons.revision = %s ORDER BY place""",
}


def key_prefix(lexicon_id: int) -> str:
    """What stands before a signature in its key. SQLite searches one text column faster than two columns."""
    return f"{lexicon_id}:"


def changed_rows(before: dict[str, str], changed: dict[str, str], is_adding: bool) -> list[tuple[str, str]]:
    """The rows of the changed keys, once their entries are added or removed, in order."""
    if is_adding:
        return [(key, f"{before[key]} {changed[key]}" if key in before else changed[key]) for key in sorted(changed)]
    left = ((key, set(before[key].split()).difference(changed[key].split())) for key in sorted(before))
    return [(key, " ".join(sorted(entries))) for key, entries in left if entries]


def entries_of_arrays(lexicon_id: int, arrays: "WordArrays") -> Iterator[tuple[str, str]]:
    """The rows that hold just these words, in the order of their keys."""
    import numpy as np

    from wordindex._storage.word_arrays import stable_order

    count = np.count_nonzero(arrays.lengths <= SIGNATURE_TILES)  # these words come first
    if not count:
        return
    width = min(SIGNATURE_TILES, arrays.words.shape[1])
    # Each word has its own key, and one for each tile taken as a blank. Padded to 8 bytes, a key sorts as one number.
    keys = np.zeros((count, 1 + width, 8), np.uint8)
    keys[:, 0, :width] = arrays.signatures[:count, :width]
    is_wanted = np.ones(keys.shape[:2], bool)
    for at in range(width):
        keys[:, 1 + at] = np.insert(np.delete(keys[:, 0], at, axis=1), 0, ord(BLANK), axis=1)
        is_wanted[:, 1 + at] = keys[:, 0, at] != keys[:, 0, at + 1]  # the last of equal tiles, so no key comes twice
    # An entry ends with a space, or with a newline if it is the last of its key.
    entries = np.full((count, POSITION_DIGITS + width + 1), ord(BETWEEN_ENTRIES), np.uint8)
    for digit in range(POSITION_DIGITS):
        entries[:, POSITION_DIGITS - 1 - digit] = ord("0") + arrays.positions[:count] // 10**digit % 10
    entries[:, POSITION_DIGITS:-1] = arrays.words[:count, :width]

    wanted = np.flatnonzero(is_wanted)
    wanted = wanted[stable_order(keys.view(">u8").take(wanted))]
    numbers, owners = keys.view(">u8").take(wanted), wanted // (1 + width)
    [ends] = np.append(numbers[1:] != numbers[:-1], True).nonzero()
    start, prefix = 0, key_prefix(lexicon_id)
    for page in np.split(ends, range(_KEYS_PER_PAGE, len(ends), _KEYS_PER_PAGE)):
        text = entries.take(owners[start : page[-1] + 1], axis=0)
        text[page - start, -1] = ord("\n")
        signatures = numbers[page].view(np.uint8).astype(np.uint32).view("U8").tolist()
        joined = text.tobytes().translate(None, b"\0").decode("latin-1")[:-1].split("\n")
        yield from zip([prefix + signature for signature in signatures], joined, strict=True)
        start = page[-1] + 1


def first_word(database: Database, lexicon_id: int, revision: int, probes: str) -> tuple[str, str] | None:
    """The first tag that has words, and the first of those in list order. The probes are in order of tag."""
    return database.query(ENTRIES[database.dialect], (f"{{{probes}}}", lexicon_id, revision), _read_first_word)


def _read_first_word(rows: Iterator[tuple[str, str]]) -> tuple[str, str] | None:
    first, found = "", []
    for tag, entries in rows:
        if first and tag != first:
            break
        first = tag
        found += entries.split()
    return (first, min(found)[POSITION_DIGITS:]) if found else None


def words_by_tag(database: Database, lexicon_id: int, revision: int, probes: str) -> list[tuple[str, list[str]]]:
    """Each tag that has words, in order, with its words in list order."""
    by_tag: dict[str, list[str]] = {}
    for tag, entries in database.rows(ENTRIES[database.dialect], (f"{{{probes}}}", lexicon_id, revision)):
        by_tag.setdefault(tag, []).append(entries)
    return [
        (tag, [entry[POSITION_DIGITS:] for entry in sorted(set(" ".join(by_tag[tag]).split()))])
        for tag in sorted(by_tag)
    ]
