"""The requests that ask a query. Their options come from the declarations in `_options`."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, create_model

import wordindex
from wordindex._api.answers import best_as_dict, verdict_as_dict
from wordindex._options import RANGE, Declaration, declarations
from wordindex._options import queries as options
from wordindex._options.racks import BatchOptions, BestOptions, WordsOptions
from wordindex._ranges import parse_count
from wordindex._search.filters import SearchFilters
from wordindex._web.models import LexiconQuery, Paging
from wordindex._web.settings import MAX_PAGE_ITEMS

_Model = TypeVar("_Model", bound=BaseModel)
_QUICK_PARAMETERS = {"rack", "lexicon", "bingo", "length", "sort", "limit", "offset", "details"}


def takes(*declared: type) -> Callable[[type[_Model]], type[_Model]]:
    """Give a model a field for each option of these TypedDicts. A field that it has already, such as `limit`, stays."""

    def extend(model: type[_Model]) -> type[_Model]:
        every = {name: each for group in declared for name, each in declarations(group).items()}
        fields = {name: _field(each) for name, each in every.items() if name not in model.model_fields}
        return create_model(model.__name__, __base__=model, **fields)

    return extend


def _field(option: Declaration) -> Any:
    if option.is_repeatable:
        return list[str], Field([], description=f"{option.metavar}: {option.help} Repeatable.")
    kind: Any = Literal[*option.choices] if option.choices else option.kind
    description = f"N, A-B or A-: {option.help}" if option.metavar == RANGE else option.help
    field = Field(option.default, description=description, ge=0 if option.check is parse_count else None)
    return kind | None if option.default is None else kind, field


def keywords(query: BaseModel) -> dict[str, Any]:
    """The request as keywords for a method of the lexicon that it names."""
    return query.model_dump(exclude={"lexicon"})


class RackQuery(LexiconQuery):
    rack: str = Field(description="1 to 64 tiles; ? is a blank.")

    def is_quick(self) -> bool:
        """Whether the answer takes only a few lookups, however large the lexicon is."""
        is_small = len(self.rack) <= 7 and sum(map(self.rack.count, "?_.")) <= 2
        return is_small and all(value is None or name in _QUICK_PARAMETERS for name, value in vars(self).items())


@takes(BestOptions)
class BestQuery(RackQuery):
    def answer(self, lexicon: wordindex.Lexicon) -> dict[str, Any]:
        given = vars(self).copy()  # quicker than `keywords`, which would slow this route noticeably
        del given["lexicon"]
        return best_as_dict(self.rack, lexicon.name, lexicon.best(**given))


@takes(BatchOptions)
class Racks(LexiconQuery):
    racks: list[str] = Field(max_length=MAX_PAGE_ITEMS)


@takes(WordsOptions)
class WordsQuery(Paging, RackQuery):
    details: bool = Field(False, description="Add each play's `weight` and `on_board`.")


@takes(options.PhraseOptions)
class AnagramsQuery(Paging, LexiconQuery):
    text: str = Field(description="Its spaces and punctuation are ignored.")
    details: bool = Field(False, description="Add each phrase's `weights`.")


class JudgeQuery(LexiconQuery):
    word: str

    def is_quick(self) -> bool:
        return True

    def answer(self, lexicon: wordindex.Lexicon) -> dict[str, Any]:
        return verdict_as_dict(lexicon, self.word)


@takes(options.CompleteOptions)
class CompleteQuery(LexiconQuery):
    prefix: str
    limit: int = Field(10, ge=0, le=MAX_PAGE_ITEMS, description=f"0 means the most, {MAX_PAGE_ITEMS}.")


@takes(options.InfoOptions)
class InfoQuery(LexiconQuery):
    word: str


@takes(options.SearchOrder, options.Grouping, SearchFilters)
class SearchQuery(Paging, LexiconQuery):
    pass


class ColumnsQuery(SearchQuery):
    columns: str | None = Field(None, description="The keys to work out and give, with commas between them; else all.")
    details: bool = Field(False, description="With `group`, add each family's `hooked`.")


class TilesQuery(LexiconQuery):
    details: bool = Field(False, description="Add `tiles` and `familiar_weight`.")


@takes(options.HistoryFilters)
class DealsQuery(Paging):
    limit: int = Field(20, ge=0, le=MAX_PAGE_ITEMS)
