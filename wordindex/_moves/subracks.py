"""The parts of a rack as numbers, so that NumPy can tell what each of many moves leaves.

The rack is sorted, with blanks last, and a number has a bit for each tile that is used. Of equal tiles the first are
used, so each part has one number: from AEE?, 0b0011 uses A and E and leaves E?, and 0b0101 never occurs.
"""

from wordindex._board import rules


def sorted_rack(rack: str) -> str:
    return rules.leave(rack, "")


def leaves_by_number(rack: str) -> dict[int, str]:
    """What is left by each way to use tiles. Number 0 uses none."""
    rack = sorted_rack(rack)
    leaves = {0: ""}
    for tile in dict.fromkeys(rack):
        first, held = rack.index(tile), rack.count(tile)
        choices = [((1 << used) - 1 << first, tile * (held - used)) for used in range(held + 1)]
        leaves = {number | bits: leave + kept for number, leave in leaves.items() for bits, kept in choices}
    return leaves
