"""The forms that hunspell's affixes make of a stem: with up to two suffixes and one prefix, and no compounds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from itertools import zip_longest
from sys import getsizeof

from wordindex._files.affix_file import Affix, AffixRules, AllowedLetters, Budget, Flags, size_of

_ANY = AllowedLetters("", is_negated=True)
_NO_FLAGS: Flags = frozenset()
_NO_AFFIX = Affix("", "", "", _NO_FLAGS, (), is_prefix=False, combines=True)
_STEPS_TO_MAKE_A_NODE = 20
_LONGEST_INFLECTED_STEM = 1000  # hunspell itself accepts no word of even a third of this
# About how many bytes each of these takes in memory.
_RULE_BYTES, _PLACE_BYTES, _NODE_BYTES, _POINTER_BYTES = 400, 150, 700, 9

Family = tuple[str, Sequence[Affix]]
"""A word, and affixes that each make one form of it. So forms can be counted without being made."""

_Candidate = tuple[Affix, list[AllowedLetters]]
"""An affix, with what it asks of each letter of a word, from the outermost inward."""


def attach(word: str, affix: Affix) -> str:
    if affix.is_prefix:
        return affix.add + word[len(affix.strip) :]
    return word[: len(word) - len(affix.strip)] + affix.add


class _Node:
    """The affixes of one flag that suit the outermost `depth` letters of a word, such as "-ly" for a suffix.

    Those in `fitting` ask for nothing more. Those in `undecided` depend on the next letter, which leads to the node in
    `further`. Nodes are made as words reach them, and then serve every word with the same letters.
    """

    def __init__(self, depth: int, fitting: list[Affix], candidates: list[_Candidate]) -> None:
        self.depth = depth
        self.fitting = fitting + [affix for affix, places in candidates if len(places) == depth]
        self.with_flags = [affix for affix in self.fitting if affix.flags]
        self.undecided = [candidate for candidate in candidates if len(candidate[1]) > depth]
        self.further: dict[str, _Node] = {}
        self.choices: dict[tuple[Flags, Flags, bool], list[Affix]] = {}

    def after(self, letter: str) -> "_Node":
        passed = [candidate for candidate in self.undecided if candidate[1][self.depth].allows(letter)]
        return _Node(self.depth + 1, self.fitting, passed)


def _places(affix: Affix, may_strip_all: bool) -> list[AllowedLetters]:
    """All that an affix asks of a word: its condition, the letters that it strips, and usually one letter more."""
    order = 1 if affix.is_prefix else -1
    places = [
        allowed
        if letter is None
        else AllowedLetters(letter if (allowed or _ANY).allows(letter) else "", is_negated=False)
        for letter, allowed in zip_longest(affix.strip[::order], affix.condition[::order])
    ]
    return places if may_strip_all or len(places) > len(affix.strip) else [*places, _ANY]


class Inflector:
    """Hunspell puts up to two affixes at a word's end, and then one at its start. COMPLEXPREFIXES swaps the ends.

    `budget` is told of the work as it is done, so that it can stop rules that take hours or gigabytes.
    """

    def __init__(self, rules: AffixRules, affixes: Iterable[Affix], budget: Budget) -> None:
        self._needs_affix, self._circumfix = rules.needs_affix, rules.circumfix
        self._spend, self._hold = budget.spend, budget.hold
        self._not_alone = rules.needs_affix | rules.circumfix
        self._prefix_order = -1 if rules.has_two_prefixes else 1
        self._flag_sets: dict[Flags, Flags] = {}
        usable = [self._kept(affix) for affix in affixes if not affix.flags & rules.only_in_compounds]
        meaningful = self._not_alone | {affix.flag for affix in usable}
        narrowed = {flags: self._shared(flags & meaningful) for flags in list(self._flag_sets)}
        prefixes: dict[str, list[_Candidate]] = defaultdict(list)
        suffixes: dict[str, list[_Candidate]] = defaultdict(list)
        for affix in usable:
            table = (prefixes if affix.is_prefix != rules.has_two_prefixes else suffixes)[affix.flag]
            table.append((affix._replace(flags=narrowed[affix.flags]), _places(affix, rules.may_strip_all)))
        self._prefixes = {flag: self._counted(_Node(0, [], table)) for flag, table in prefixes.items()}
        self._suffixes = {flag: self._counted(_Node(0, [], table)) for flag, table in suffixes.items()}
        self._flags_of_prefixes = {
            flag: self._shared(self._union({affix.flags for affix, _ in table})) for flag, table in prefixes.items()
        }

    def _kept(self, affix: Affix) -> Affix:
        letters = affix.add + "".join(place.letters for place in affix.condition)
        self._hold(_RULE_BYTES + getsizeof(letters) + _PLACE_BYTES * (len(affix.strip) + len(affix.condition)))
        return affix._replace(flags=self._shared(affix.flags))

    def _shared(self, flags: Flags) -> Flags:
        """One copy of each set of flags, however many rules have it."""
        if flags not in self._flag_sets:
            self._hold(size_of(flags))
        return self._flag_sets.setdefault(flags, flags)

    def _union(self, flag_sets: set[Flags]) -> Flags:
        if len(flag_sets) == 1:
            return flag_sets.pop()
        self._spend(sum(map(len, flag_sets)))
        return _NO_FLAGS.union(*flag_sets)

    def _counted(self, node: _Node) -> _Node:
        self._hold(_NODE_BYTES + _POINTER_BYTES * (len(node.fitting) + len(node.with_flags) + len(node.undecided)))
        return node

    def families(self, stem: str, flags: Flags) -> Iterator[Family]:
        if not flags & self._needs_affix:
            yield stem, (_NO_AFFIX,)
        if len(stem) > _LONGEST_INFLECTED_STEM:
            return
        prefix_flags = self._prefixes.keys() & flags
        for node in self._fitting_prefixes(stem, prefix_flags):
            yield stem, self._choose(node, lacking=self._needs_affix)
        with_those_of_prefixes = flags
        if passed_on := set(filter(None, map(self._flags_of_prefixes.__getitem__, prefix_flags))):
            with_those_of_prefixes = self._union({flags, *passed_on})
        for node in self._fitting_suffixes(stem, with_those_of_prefixes):
            if is_own := node.fitting[0].flag in flags:
                yield stem, self._choose(node, lacking=self._not_alone)
            for suffix in node.fitting if prefix_flags else node.with_flags:
                yield from self._with_more(attach(stem, suffix), suffix, prefix_flags, is_own)

    def _with_more(self, word: str, suffix: Affix, prefix_flags: set[str], is_own: bool) -> Iterator[Family]:
        """The forms of a word that has one suffix. Unless `is_own`, that suffix needs a prefix that has its flag."""
        prefix_flags = prefix_flags | (self._prefixes.keys() & suffix.flags) if suffix.combines else set()
        # The two halves of a circumfix go only with each other.
        half = suffix.flags & self._circumfix
        having, lacking = half if is_own else half | {suffix.flag}, self._circumfix - half
        for node in self._fitting_prefixes(word, prefix_flags):
            # Two affixes that each need another do not satisfy each other.
            yield word, self._choose(node, lacking | (suffix.flags & self._needs_affix), having, combining=True)
        for seconds in self._fitting_suffixes(word, suffix.flags):
            if not having:
                yield word, self._choose(seconds, lacking=self._needs_affix)
            for second in seconds.fitting if prefix_flags else seconds.with_flags:
                self._spend(1)
                if second.combines:
                    longer, own_flags = attach(word, second), self._prefixes.keys() & second.flags
                    for node in self._fitting_prefixes(longer, prefix_flags - own_flags):
                        yield longer, self._choose(node, lacking, having, combining=True)
                    for node in () if having else self._fitting_prefixes(longer, own_flags):
                        yield longer, self._choose(node, combining=True)

    def _choose(
        self, node: _Node, lacking: Flags = _NO_FLAGS, having: Flags = _NO_FLAGS, combining: bool = False
    ) -> list[Affix]:
        """The node's fitting affixes that lack some flags, have others, and if asked go with the other end's."""
        key = lacking, having, combining
        if key not in node.choices:
            self._spend(_STEPS_TO_MAKE_A_NODE + len(node.fitting))
            self._hold(_NODE_BYTES + size_of(lacking) + size_of(having) + _POINTER_BYTES * len(node.fitting))
            node.choices[key] = [
                affix
                for affix in node.fitting
                if not affix.flags & lacking and affix.flags >= having and (affix.combines or not combining)
            ]
        return node.choices[key]

    def _fitting_prefixes(self, word: str, flags: AbstractSet[str]) -> list[_Node]:
        return self._fitting(self._prefixes, word[:: self._prefix_order], flags) if flags else []

    def _fitting_suffixes(self, word: str, flags: AbstractSet[str]) -> list[_Node]:
        return self._fitting(self._suffixes, word[:: -self._prefix_order], flags) if flags else []

    def _fitting(self, roots: dict[str, _Node], letters: str, flags: AbstractSet[str]) -> list[_Node]:
        """A node for each flag that has an affix that fits. Flags are sorted so that every run gives one order."""
        self._spend(len(flags))
        found = []
        for flag in sorted(roots.keys() & flags):
            node = roots[flag]
            for letter in letters:
                if not node.undecided:
                    break
                if letter not in node.further:
                    self._spend(_STEPS_TO_MAKE_A_NODE + len(node.undecided) + len(node.fitting))
                    node.further[letter] = self._counted(node.after(letter))
                node = node.further[letter]
            if node.fitting:
                found.append(node)
        return found
