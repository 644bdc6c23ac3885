import io
import json

import pytest

import wordindex

from support import make_lexicon, random_words, run, sql_client

LIST = b"word,weight,definition\ncat,9,a pet\ncat,1,\nchurro,,\nice cream,2.5,cold\nperro,,\n"
DAMAGE = [
    "DELETE FROM blocks",
    "DELETE FROM letter_counts WHERE length = 3",
    "UPDATE letter_counts SET points = 1",
    "DELETE FROM signatures",
    "DELETE FROM tile_faces",
    "UPDATE words SET written = NULL",
    "UPDATE words SET written = 'GOD' WHERE word = 'DOG'",
]


def contents(index, location):
    with sql_client(location) as client:
        rows = sorted(client.execute("SELECT * FROM v_words"), key=lambda row: row[:2])
    return index.lexicons(), rows


def import_mixed(index):
    return index.import_lexicon(io.BytesIO(LIST), "mixed", "spanish", phrases=True)


@pytest.mark.parametrize("damage", DAMAGE)
def test_repair_mends_what_check_finds_and_keeps_the_rest(index, location, damage):
    make_lexicon(index, "dog")
    import_mixed(index)
    mixed = index.lexicon("mixed")
    assert (mixed.remove_words(["perro"]), mixed.add_words(["tac"]), mixed.quiz().add(["cat"])) == (1, 1, 1)
    before = contents(index, location)
    with sql_client(location) as client:
        client.execute(damage)
    with pytest.raises(wordindex.StorageError, match=r"`Index\.repair` mends"):
        index.check()
    assert index.repair() == []
    index.check()
    assert contents(index, location) == before
    assert [play.word for play in mixed.words("tac")] == ["CAT", "TAC"]
    assert (mixed.quiz().next_question().question, import_mixed(index).unchanged) == ("ACT", True)


def test_a_lexicon_of_many_words_and_one_of_none(index):
    words = list(many := make_lexicon(index, random_words(15_000), name="many"))
    make_lexicon(index, "cat", name="none").remove_words(["cat"])
    assert (index.repair(), list(many), list(index.lexicon("none"))) == ([], words, [])
    index.check()


def test_lost_words_are_reported(index, location):
    make_lexicon(index, "cat dog")
    with sql_client(location) as client:
        client.execute("DELETE FROM words WHERE word = 'CAT'")
    assert "import it again" in run("db", "check", "--db", location).stderr
    [note] = json.loads(run("db", "repair", "--db", location, "--json").stdout)["notes"]
    assert (note, index.lexicon().best("cat")) == ('"test" had lost words: 1 of its 2 are left.', None)
    index.check()


@pytest.mark.parametrize("is_repaired", [False, True])
def test_a_list_that_has_lost_a_word_is_read_again(index, location, is_repaired):
    index.import_lexicon(["cat", "dog"], "test")
    with sql_client(location) as client:
        client.execute("DELETE FROM words WHERE word = 'CAT'")
    if is_repaired:
        index.repair()
    with pytest.raises(wordindex.InputError, match="replace"):
        index.import_lexicon(["cat", "dog"], "test")
    assert [index.import_lexicon(["cat", "dog"], "test", replace=True).unchanged for _ in range(2)] == [False, True]
    assert list(index.lexicon()) == ["CAT", "DOG"]


@pytest.mark.parametrize(
    "command",
    [
        *(f"export --format {name}" for name in ("plain", "csv", "jsonl", "semicolon")),
        "merge copy test",
        "add-words test cat",
        "remove-words test cat",
    ],
)
def test_a_lost_word_is_noticed(file_index, db, command):
    make_lexicon(file_index, "cat dog")
    with sql_client(db) as client:
        client.execute("DELETE FROM words WHERE word = 'CAT'")
    result = run("lexicon", *command.split())
    assert (result.returncode, result.stdout, "does not have its 2 words" in result.stderr) == (3, "", True)


def test_an_edit_during_a_repair_is_not_lost(index, location):
    lexicon = make_lexicon(index, "cat")

    def edit_at_the_end(task, done):
        if done == 1.0:
            lexicon.add_words(["za"])

    refusal = pytest.raises(wordindex.StorageError, match="repair it again")
    with wordindex.connect(location, progress=edit_at_the_end) as other, refusal:
        other.repair()
    assert (index.repair(), list(lexicon)) == ([], ["CAT", "ZA"])


def damage_tile_set(location, table, old, new):
    with sql_client(location) as client:
        client.execute(f"UPDATE {table} SET tile_set = replace(tile_set, '{old}', '{new}')")


TILE_SET_DAMAGE = [
    ("}", ""),
    ('"blanks"', '"blankz"'),
    ('"folds"', '"foldz"'),
    ('"fold_accents"', '"fold_accentz"'),
    ('"list_spellings"', '"list_spellingz"'),
    ('"usual_accents"', '"usual_accentz"'),
]


@pytest.mark.parametrize("damage", TILE_SET_DAMAGE)
def test_every_reader_reports_a_damaged_tile_set_and_the_lexicon_can_be_deleted(file_index, db, damage):
    make_lexicon(file_index, "cat")
    damage_tile_set(db, "lexicons", *damage)
    for read in (
        lambda: file_index.lexicon("test").best("çat"),
        lambda: file_index.merge_lexicons("copy", ["test"]),
        lambda: file_index.import_lexicon(["dog"], "test", replace=True),
        file_index.lexicons,
        file_index.check,
        file_index.repair,
    ):
        with pytest.raises(wordindex.StorageError, match='is damaged: the tile set of "test" cannot be read'):
            read()
    file_index.delete_lexicon("test")
    file_index.check()


def test_a_tile_set_that_is_damaged_while_a_merge_waits_is_reported(file_index, db, monkeypatch):
    make_lexicon(file_index, "cat")
    monkeypatch.setattr("wordindex._lexicons.catalog.sweep", lambda _: damage_tile_set(db, "lexicons", "}", ""))
    with pytest.raises(wordindex.StorageError, match='the tile set of "test" cannot be read'):
        file_index.merge_lexicons("copy", ["test"])


def test_the_damaged_tile_set_of_leave_values_is_reported(file_index, db):
    lexicon = make_lexicon(file_index, random_words(3000))
    lexicon.learn_leaves(positions=20)
    damage_tile_set(db, "leave_values", '"folds"', '"foldz"')
    for read in (file_index.check, lambda: lexicon.leave_value("Q")):
        with pytest.raises(wordindex.StorageError, match=r"leave values of test .*cannot be read"):
            read()
