"""The accounts that an import and an edit give of what they read."""

from collections.abc import Sequence

from wordindex._lexicons.results import EditSummary, ImportSummary, KeptWord, Rejection
from wordindex._lexicons.staged_words import Staging
from wordindex._lists.plan import Account
from wordindex._storage.details import plain_number
from wordindex._tiles.tile_set import TileSet

EXAMPLES = 3  # of each reason for leaving entries out
NOT_IN_LEXICON = "not in the lexicon"
_FIRST_WORDS = 10


def summarise(name: str, tiles: TileSet, account: Account, staging: Staging) -> ImportSummary:
    """`staging` holds the words that were kept, without their repeats."""
    labels = account.plan.labels
    *first, last = (
        KeptWord(line, tiles.written(codes), plain_number(weight), entry, definition)
        for line, codes, definition, weight, entry in staging.ends(_FIRST_WORDS)
    )
    definitions, weights, phrases = staging.count_details()
    return ImportSummary(
        name,
        tiles.name,
        account.kept,
        account.repeated,
        account.skipped,
        account.plan.format,
        account.encoding,
        current=False,
        rejections=_rejections(account),
        notes=account.notes,
        first_words=tuple(first),
        last_word=last,
        word_column=labels.get("word"),
        weight_column=labels.get("weight") if weights else None,
        definition_column=labels.get("definition") if definitions else None,
        weights=weights,
        definitions=definitions,
        phrases=phrases,
        plan=account.plan.as_dict(),
    )


def summarise_edit(account: Account, used: int, unused: Sequence[Rejection] = ()) -> EditSummary:
    """`unused` has the entries that were read well but were of no use to this lexicon, if the account lacks them."""
    labels = account.plan.labels
    return EditSummary(
        words=used,
        duplicates=account.repeated,
        skipped=account.skipped + sum(each.count for each in unused),
        format=account.plan.format,
        encoding=account.encoding,
        plan=account.plan.as_dict(),
        notes=account.notes,
        rejections=(*_rejections(account), *unused),
        word_column=labels.get("word"),
        weight_column=labels.get("weight"),
        definition_column=labels.get("definition"),
    )


def _rejections(account: Account) -> tuple[Rejection, ...]:
    return tuple(Rejection(*each) for each in account.rejections)
