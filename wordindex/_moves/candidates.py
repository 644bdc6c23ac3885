"""The words that a rack can make around some tiles of the board."""

from collections import defaultdict
from itertools import chain
from typing import TYPE_CHECKING

from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weights_within
from wordindex._moves.pacing import paced
from wordindex._racks import costs
from wordindex._storage.letter_counts import Consonants, CountFilter, words_through
from wordindex._tiles.tile_set import BLANK

if TYPE_CHECKING:
    from wordindex._moves.near_words import NearWords

# NearWords serves cores of up to this many tiles. A longer core matches few rows, so the index is quicker for it.
_NEAR_TILES = 3

# One round is a probe of the index for each set of consonants that the rack can make. The cores that NearWords could
# serve cost about this many rounds in a usual position.
_ROUNDS_FOR_ALL_MOVES = 12
_ROUNDS_FOR_THE_BEST = 8


class Candidates:
    """Fetches words by probing the index for each core, or from `NearWords` where that is estimated to be quicker."""

    def __init__(
        self, lexicon: Snapshot, rack: str, weights: tuple[float, float] | None, is_for_the_best: bool
    ) -> None:
        self._lexicon, self._weights = lexicon, weights
        self._letters, self._blanks = rack.replace(BLANK, ""), rack.count(BLANK)
        tiles = lexicon.tiles
        self._consonants = [bit for tile in self._letters if (bit := tiles.bits[tile] & tiles.consonant_mask)]
        self._keys = Consonants(tiles, "", self._letters, self._blanks)
        self._probes: dict[tuple[int, int], str] = {}
        self._reach: list[tuple[int, int, int]] = []  # a set of consonants, and the fewest and most tiles that it lays
        self._near: NearWords | None = None
        rounds = _ROUNDS_FOR_THE_BEST if is_for_the_best else _ROUNDS_FOR_ALL_MOVES
        by_probes = costs.of_probes(lexicon, self._keys.count()) * rounds
        if costs.is_numpy_worth(by_probes - costs.of_blocks(lexicon, len(rack) + _NEAR_TILES)):
            from wordindex._moves import near_words

            self._near = near_words.NearWords(lexicon, self._letters, self._blanks, _NEAR_TILES)

    def around(self, core: str, fewest: int, most: int) -> dict[int, dict[str, int]]:
        """The words made of the core's tiles and `fewest` to `most` of the rack's: {length: {word: place in the list}}.

        A few may need more blanks than the rack has, so the caller checks each.
        """
        on_board = core.replace("?", "")
        lengths = len(on_board) + fewest, len(on_board) + most
        if self._near and len(on_board) <= _NEAR_TILES:
            by_length = self._near.through(on_board, lengths)
        else:
            by_length = defaultdict(dict)
            for word, position in paced(self._probed(core, on_board, lengths).items()):
                by_length[len(word)][word] = position
        if self._weights is None:
            return by_length
        familiar = weights_within(self._lexicon, list(chain(*by_length.values())), self._weights)
        return {
            length: {w: at for w, at in paced(words.items()) if w in familiar} for length, words in by_length.items()
        }

    def _probed(self, core: str, on_board: str, lengths: tuple[int, int]) -> dict[str, int]:
        lexicon, tiles = self._lexicon, self._lexicon.tiles
        by = CountFilter(
            tiles.tally(self._letters + on_board)[:3], self._blanks, lengths, f"*{core}*" * (len(core) > 1)
        )
        required = tiles.mask(on_board)
        also_on_board = sum([1 for bit in self._consonants if bit & required])
        probes = self._probes_for(lengths[0] - len(on_board) - also_on_board, lengths[1] - len(on_board))
        return words_through(lexicon.database, lexicon.id, by, probes, required, required & tiles.consonant_mask)

    def _probes_for(self, fewest: int, most: int) -> str | None:
        """The sets of consonants to probe, as JSON, for words that lay so many tiles. None if a scan is quicker.

        From the rack AEBCD, a word with just the consonants B and C lays at least those 2, and at most 4: all but D.
        """
        if not self._keys.are_few(self._lexicon.word_count):
            return None
        if not self._reach:
            held, size = self._keys.held, len(self._letters) + self._blanks
            masks = self._keys.masks()
            unused = {
                part: sum([1 for bit in self._consonants if not bit & part]) for part in {m & held for m in masks}
            }
            self._reach = [(mask, mask.bit_count(), size - unused[mask & held]) for mask in masks]
        if (fewest, most) not in self._probes:
            self._probes[fewest, most] = str(
                [mask for mask, low, high in self._reach if low <= most and high >= fewest]
            )
        return self._probes[fewest, most]
