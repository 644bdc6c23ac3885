"""The shapes of requests and responses, for validation and for the OpenAPI document."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model

import wordindex
from wordindex._api.answers import best_as_dict, verdict_as_dict
from wordindex._search.filters import FILTERS
from wordindex._web.settings import MAX_PAGE_ITEMS

T = TypeVar("T")
Weight = Annotated[str | None, Field(description="Only words that are this familiar: N, A-B or A-.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a mistyped filter must not widen a search in silence


class Paging(Request):
    limit: int = Field(100, ge=0, le=MAX_PAGE_ITEMS, description=f"0 means the largest page, {MAX_PAGE_ITEMS}.")
    offset: int = Field(0, ge=0, le=10**9)

    @property
    def size(self) -> int:
        return self.limit or MAX_PAGE_ITEMS

    @property
    def shown(self) -> slice:
        return slice(self.offset, self.offset + self.size)

    def options(self) -> dict[str, Any]:
        """The keywords for the API, apart from paging and the choice of lexicon and of columns."""
        return self.model_dump(exclude={"limit", "offset", "lexicon", "columns"})


def _optional(description: str) -> Any:
    return Field(None, description=description)


class LexiconQuery(Request):
    lexicon: str | None = _optional("The server's own, if not given.")


class RackQuery(LexiconQuery):
    rack: str = Field(description="1 to 64 tiles; ? is a blank.")
    bingo: bool = Field(False, description="Add the bonus for 7 tiles or more.")
    fit: str | None = _optional("A line of the board to play on, such as *Z*.")
    weight: Weight = None

    def is_quick(self) -> bool:
        """Whether the answer takes only a few lookups, however large the lexicon is."""
        is_small = len(self.rack) <= 7 and sum(map(self.rack.count, "?_.")) <= 2
        return is_small and self.fit is None and self.weight is None


class BestQuery(RackQuery):
    def answer(self, lexicon: wordindex.Lexicon) -> dict[str, Any]:
        play = lexicon.best(self.rack, bingo=self.bingo, fit=self.fit, weight=self.weight)
        return best_as_dict(self.rack, lexicon.name, play)


class Racks(LexiconQuery):
    racks: list[str] = Field(max_length=MAX_PAGE_ITEMS)
    bingo: bool = False


class WordsQuery(Paging, RackQuery):
    length: str | None = _optional("Of the whole word: N, A-B or A-.")
    sort: Literal["score", "longest"] = "score"


class AnagramsQuery(Paging, LexiconQuery):
    text: str = Field(description="Its spaces and punctuation are ignored.")
    words: str = Field("1-3", description="How many a phrase has: N, A-B or A-.")
    min_length: int = Field(1, ge=0, description="Of each word.")
    including: list[str] = Field([], description="A word that each phrase must have; repeatable.")
    weight: Weight = None


class WordQuery(LexiconQuery):
    word: str


class JudgeQuery(WordQuery):
    def is_quick(self) -> bool:
        return True

    def answer(self, lexicon: wordindex.Lexicon) -> dict[str, Any]:
        return verdict_as_dict(lexicon, self.word)


class Words(LexiconQuery):
    # With any constraint, pydantic refuses half of a surrogate pair, such as "\ud800", which no answer could repeat.
    words: list[Annotated[str, Field(min_length=0)]] = Field(max_length=MAX_PAGE_ITEMS)


class CompleteQuery(LexiconQuery):
    prefix: str
    limit: int = Field(10, ge=0, le=MAX_PAGE_ITEMS, description=f"0 means the most, {MAX_PAGE_ITEMS}.")
    weight: Weight = None


class InfoQuery(WordQuery):
    probability_blanks: int = Field(2, description="0, 1 or 2.")


class _SearchOptions(Paging, LexiconQuery):
    probability_blanks: int = Field(2, description="0, 1 or 2.")
    sort: Literal["alpha", "length", "score", "probability", "weight", "list", "random"] = "alpha"
    reverse: bool = False
    seed: str | None = _optional("Repeats a random order. The pages of one random list need the same seed.")
    group: Literal["alphagram"] | None = None


FILTER_FIELDS: dict[str, Any] = {
    name: (list[str], Field([], description=f"{each.metavar}: {each.help} Repeatable."))
    if each.is_repeatable
    else (str | None, _optional(f"N, A-B or A-: {each.help}"))
    for name, each in FILTERS.items()
}
if TYPE_CHECKING:
    SearchQuery = _SearchOptions
else:
    SearchQuery = create_model("SearchQuery", __base__=_SearchOptions, **FILTER_FIELDS)


class ColumnsQuery(SearchQuery):
    columns: str | None = _optional("The keys to work out and give, with commas between them; else all.")


_REPEATABLE_FILTERS = {name for name, each in FILTERS.items() if each.is_repeatable}
REPEATABLE = {
    "/api/search": _REPEATABLE_FILTERS,
    "/api/page/families": _REPEATABLE_FILTERS,
    "/api/page/sheet": _REPEATABLE_FILTERS,
    "/api/anagrams": {"including"},
    "/api/page/phrases": {"including"},
}


class DealFilters(Request):
    since: str | None = _optional("A date or a time, in ISO 8601.")
    card: str | None = _optional("A card of the deal, such as SP3F.")
    sets: str | None = _optional("How many: N or A-B.")
    label: str | None = _optional("Text that its label contains.")


class DealsQuery(Paging, DealFilters):
    limit: int = Field(20, ge=0, le=MAX_PAGE_ITEMS)


class SolveQuery(Request):
    cards: str = Field(description="The deal as text, such as SP3F SR1H SG2O.")


class DealingQuery(Request):
    cards: int = 12
    sets: int | None = None
    seed: str | None = None


class NewDeal(Request):
    cards: list[str]
    label: str | None = None
    date: str | None = None
    uuid: str | None = _optional("The client's own, so that the deal is stored once however often it is sent.")


class NewLabel(Request):
    label: str | None


class CheckQuery(Request):
    first: str
    second: str
    third: str | None = _optional("If not given, the card that completes the two.")


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Problem(BaseModel):
    detail: str
    option: str | None = None


class Health(BaseModel):
    status: Literal["ok"]


class Lexicon(BaseModel):
    name: str
    tiles: str
    words: int
    current: bool


class Tiles(BaseModel):
    name: str
    points: dict[str, int]


class Play(BaseModel):
    word: str
    score: int
    played: str
    leave: str
    bingo: bool


class Best(BaseModel):
    rack: str
    lexicon: str
    word: str | None
    score: int
    played: str | None
    leave: str | None
    bingo: bool


class Word(BaseModel):
    word: str
    score: int
    alphagram: str
    front_hooks: list[str]
    back_hooks: list[str]
    combinations: int
    probability_rank: int | None
    definition: str | None
    weight: int | float | None
    entry: str | None


class WordWithAnagrams(Word):
    anagrams: list[str]


class Family(BaseModel):
    alphagram: str
    words: list[str]


class Columns(BaseModel):
    """The keys of a word or a family that `columns` named."""

    model_config = ConfigDict(extra="allow")


SearchPage = Page[Word] | Page[Family] | Page[Columns]


class Phrase(BaseModel):
    words: list[str]


class Verdict(BaseModel):
    word: str
    valid: bool
    lexicon: str


class Cards(BaseModel):
    cards: list[str]


class Solution(Cards):
    sets: list[tuple[str, str, str]]


class SolvedText(Solution):
    titles: list[str] = Field(description="The lines above the cards that were skipped as titles.")
    earlier_id: int | None = Field(
        description="The latest deal in the history with the same cards, in any order. "
        "It is null for a client that may not read the history."
    )


class Deal(Solution):
    id: int
    uuid: str
    solved_at: datetime
    label: str | None


class Feature(BaseModel):
    values: list[str]
    verdict: str
    ok: bool


class SetCheck(BaseModel):
    is_set: bool
    features: dict[str, Feature]
    third: str


class Stats(BaseModel):
    deals: int
    mean_sets: float | None
    histogram: dict[int, int]
    histogram_of_twelve: dict[int, int]
    odds: list[float]
