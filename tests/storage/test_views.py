"""`v_words` finds a word by an index, in any language."""

import re
from contextlib import closing
from itertools import product

import pytest

from wordindex._storage.location import locate
from wordindex._storage.migrations import upgrade

from support import is_postgres, make_lexicon, random_words, sql_client

JOIN = "SELECT word FROM v_words a JOIN v_words b USING (word) WHERE a.lexicon = 'one' AND b.lexicon = 'two'"


def found(location, query):
    with sql_client(location) as client:
        return sorted(row[0] for row in client.execute(query))


def assert_searches_by_word(location, query):
    with sql_client(location) as client:
        explain = "EXPLAIN" if is_postgres(location) else "EXPLAIN QUERY PLAN"
        plan = "\n".join(row[-1] for row in client.execute(f"{explain} {query}"))
    assert re.search(r"words_as_written (\(lexicon_id=\? AND <expr>=\?|.*\n.*Index Cond: .*COALESCE)", plan), plan


@pytest.mark.parametrize(("tiles", "word"), [("english", "DOOR"), ("german", "TÜR"), ("spanish", "CHURRO")])
def test_a_word_is_found_and_joined_by_the_index(index, location, tiles, word):
    many = make_lexicon(index, [*random_words(5000), word], tiles, "two")
    few = make_lexicon(index, [word, "zzz", "oso"], name="one", tiles="german" if tiles == "english" else tiles)
    for also in ("", "AND lexicon = 'two'", f"AND lexicon = 'two' AND length = {3 if tiles == 'german' else 4}"):
        query = f"SELECT lexicon FROM v_words WHERE word = '{word}' {also}"
        assert found(location, query) == (["two"] if also else ["one", "two"])
        assert_searches_by_word(location, query)
    assert found(location, JOIN) == sorted(set(few) & set(many))
    # PostgreSQL may rightly prefer to hash whole lists, so there the join starts from one word.
    assert_searches_by_word(location, JOIN + (" AND a.position = 1" if is_postgres(location) else ""))


@pytest.mark.parametrize(("tiles", "letters"), [("german", "aäbüz"), ("spanish", ["a", "ch", "ñ", "rr", "o"])])
def test_every_change_keeps_the_words_as_written(index, location, tiles, letters):
    words = ["".join(each) for each in product(letters, repeat=3)]
    one, two = make_lexicon(index, words[:60], tiles, "one"), make_lexicon(index, words[40:100], tiles, "two")
    one.add_words(words[100:])
    two.remove_words(words[50:55])
    index.merge_lexicons("both", ["one", "two"])
    for step in (index.check, index.repair):
        step()
        assert found(location, JOIN) == sorted(word.upper() for word in words[40:50] + words[55:60])
        assert found(location, "SELECT word FROM v_words WHERE lexicon = 'both'") == sorted(map(str.upper, words))


def test_a_backup_is_searched_by_the_index_too(file_index, tmp_path):
    make_lexicon(file_index, "tür", "german")
    file_index.backup(tmp_path / "copy.db")
    assert_searches_by_word(tmp_path / "copy.db", JOIN)


def test_an_upgrade_keeps_a_users_own_view(location):
    with closing(locate(location)) as database:
        upgrade(database, "0012")
        with sql_client(location) as client:
            client.execute("CREATE VIEW mine AS SELECT word FROM v_words")
        upgrade(database)
    assert found(location, "SELECT * FROM mine") == []
