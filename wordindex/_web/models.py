"""The shapes of requests and responses, for validation and for the OpenAPI document."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from wordindex._web.settings import MAX_PAGE_ITEMS

T = TypeVar("T")


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a mistyped filter must not widen a search in silence


class Paging(Request):
    limit: int = Field(100, ge=0, le=MAX_PAGE_ITEMS, description=f"0 means the largest page, {MAX_PAGE_ITEMS}.")
    offset: int = Field(0, ge=0, le=10**9)

    @property
    def size(self) -> int:
        return self.limit or MAX_PAGE_ITEMS

    def options(self) -> dict[str, Any]:
        """The keywords for the API, apart from paging and the choice of lexicon."""
        return self.model_dump(exclude={"limit", "offset", "lexicon"})


class WordsQuery(Paging):
    rack: str
    lexicon: str | None = None
    bingo: bool = False
    fit: str | None = None
    length: str | None = None


class SearchQuery(Paging):
    lexicon: str | None = None
    anagram: str | None = None
    subanagram: str | None = None
    pattern: str | None = None
    length: str | None = None
    vowels: str | None = None
    anagram_count: str | None = None
    probability: str | None = None
    includes: str | None = None
    excludes: str | None = None
    front_hook: str | None = None
    back_hook: str | None = None
    in_lexicon: str | None = None
    not_in_lexicon: str | None = None
    definition: str | None = None
    probability_blanks: int = 2
    sort: Literal["alpha", "length", "score", "probability", "random"] = "alpha"
    seed: str | None = None
    group: Literal["alphagram"] | None = None


class DealFilters(Request):
    since: str | None = None
    card: str | None = None
    sets: str | None = None
    label: str | None = None


class DealsQuery(Paging, DealFilters):
    limit: int = Field(20, ge=0, le=MAX_PAGE_ITEMS)


class NewDeal(Request):
    cards: list[str]
    label: str | None = None
    date: str | None = None


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Problem(BaseModel):
    detail: str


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


class WordWithAnagrams(Word):
    anagrams: list[str]


class Family(BaseModel):
    alphagram: str
    words: list[str]


class Verdict(BaseModel):
    word: str
    valid: bool
    lexicon: str


class Cards(BaseModel):
    cards: list[str]


class Solution(Cards):
    sets: list[tuple[str, str, str]]


class Deal(Solution):
    id: int
    uuid: str
    solved_at: datetime
    label: str | None


class Stats(BaseModel):
    deals: int
    mean_sets: float | None
    histogram: dict[int, int]
    histogram_of_twelve: dict[int, int]
    odds: list[float]
