"""The shapes of requests and responses, for validation and for the OpenAPI document."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

import wordindex
from wordindex._results import model, model_of
from wordindex._search.filters import FILTERS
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

    @property
    def shown(self) -> slice:
        return slice(self.offset, self.offset + self.size)

    def options(self) -> dict[str, Any]:
        """The keywords for the API, without the parameters that choose the lexicon or shape the response."""
        return self.model_dump(exclude={"limit", "offset", "lexicon", "columns", "details", "count"})


def _optional(description: str) -> Any:
    return Field(None, description=description)


class LexiconQuery(Request):
    lexicon: str | None = _optional("The server's own, if not given.")


class Words(LexiconQuery):
    # With any constraint, pydantic refuses half of a surrogate pair, such as "\ud800", which no answer could repeat.
    words: list[Annotated[str, Field(min_length=0)]] = Field(max_length=MAX_PAGE_ITEMS)


_REPEATABLE_FILTERS = {name for name, each in FILTERS.items() if each.is_repeatable}
REPEATABLE = {
    "/api/search": _REPEATABLE_FILTERS,
    "/api/page/sheet": _REPEATABLE_FILTERS,
    "/api/anagrams": {"including"},
}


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


class NewDeals(Request):
    deals: list[NewDeal] = Field(max_length=250)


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


class Tile(BaseModel):
    face: str
    points: int
    shown: str = Field(description="As it is written in a rack: A or [CH].")
    as_blank: str = Field(description="As a blank that stands for it is written: a or [ch].")


class Tiles(BaseModel):
    name: str
    points: dict[str, int]
    tiles: list[Tile] | None = _optional("With `details`.")
    familiar_weight: int | float | None = _optional("With `details`: the least weight of a familiar word.")


class Best(BaseModel):
    rack: str
    lexicon: str
    word: str | None
    score: int
    played: str | None
    leave: str | None
    bingo: bool


class HookedWord(BaseModel):
    word: str
    front_hooks: list[str]
    back_hooks: list[str]


class Columns(BaseModel):
    """The keys of a word or a family that `columns` named."""

    model_config = ConfigDict(extra="allow")


class Verdict(BaseModel):
    word: str
    valid: bool
    lexicon: str


class Cards(BaseModel):
    cards: list[str]


class SolvedText(Cards):
    sets: list[tuple[str, str, str]]
    titles: list[str] = Field(description="The lines above the cards that were skipped as titles.")
    earlier_id: int | None = Field(
        description="The latest deal in the history with the same cards, in any order. "
        "It is null for a client that may not read the history."
    )


def _detail(kind: Any, description: str) -> tuple[Any, Any]:
    return kind | None, _optional(f"With `details`: {description}")


# Each model takes its keys from the result's class. Listed here are only the keys that HTTP adds or narrows.
Lexicon: Any = model("Lexicon", wordindex.LexiconInfo)
Play: Any = model(
    "Play",
    wordindex.Play,
    weight=_detail(int | float, "the word's weight."),
    on_board=_detail(list[int], "the places in the word, from 0, that the tiles of `fit` fill."),
)
Phrase: Any = model("Phrase", wordindex.Phrase, weights=_detail(list[int | float | None], "one for each word."))
Word: Any = model("Word", wordindex.WordInfo)
WordWithAnagrams: Any = model("WordWithAnagrams", wordindex.WordInfo, anagrams=list[str])
Family: Any = model("Family", wordindex.Family, hooked=_detail(list[HookedWord], "each word with its hooks."))
SearchPage = Page[Word] | Page[Family] | Page[Columns]
Move: Any = model_of(wordindex.Move)
Turn: Any = model_of(wordindex.Turn)
Deal: Any = model("Deal", wordindex.Deal, id=int)  # the server gives only stored deals, which have an id
Attempt: Any = model("Attempt", wordindex.Attempt, deal_id=int)
Question: Any = model_of(wordindex.Question)
