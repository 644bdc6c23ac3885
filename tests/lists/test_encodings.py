import io
import subprocess
import sys
import unicodedata
from itertools import pairwise

import pytest

import wordindex
from wordindex._files.text_file import open_text

POLISH = "żółć śnieg mąka część będą źródło książka dom właśnie mogą ściana gęś"


def lines(words, encoding="utf-8", end="\n"):
    return "".join(word + end for word in words.split()).encode(encoding)


@pytest.fixture
def read(file_index):
    def words(content, tiles=None, **options):
        source = io.BytesIO(content.encode() if isinstance(content, str) else content)
        return list(file_index.lexicon(file_index.import_lexicon(source, tiles=tiles, replace=True, **options).name))

    return words


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "iso8859-2"]
)
def test_encodings(read, encoding):
    assert read(lines(POLISH, encoding, "\r\n"), "polish") == POLISH.upper().split()


def test_decomposed_accents(read):
    assert list(read(unicodedata.normalize("NFD", "año\ncanción"), "spanish")) == ["AÑO", "CANCION"]


@pytest.mark.parametrize(
    ("words", "encoding", "suggestion"),
    [
        ("año niño casa canción árbol señor", "utf-8", "spanish"),
        ("été élève maison forêt hôtel déjà", "cp1252", "french"),
        ("über schön Straße Bär Haus müde", "utf-8", "german"),
        ("żółć mąka śnieg łódź dom część", "utf-8", "polish"),
        ("åka älg öga hus båt söt", "latin-1", "swedish"),
        ("læse bær æble træ hus næse", "utf-8", "danish"),
        ("řeka město čas žena dům kůň", "utf-8", "czech"),
        ("кот дом лес мир вода рыба", "utf-16", "russian"),
        ("kır ılık kapı ağaç şeker göz", "utf-8", "turkish"),
        ("coração maçã irmão você avó pé", "utf-8", "portuguese"),
    ],
)
def test_another_language_is_not_folded_unasked(read, words, encoding, suggestion):
    content = words.replace(" ", "\n").encode(encoding)
    with pytest.raises(wordindex.InputError, match=f"tiles=.{suggestion}"):
        read(content)
    assert len(read(content, suggestion)) == 6


def test_loanwords_are_folded(read):
    assert list(read("café\nnaïve\ncat")) == ["CAFE", "NAIVE", "CAT"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("кот\nдом\ncat\nлес\nмир\n", "tiles=.russian"),
        (b"cat\ndog\n\x00\x01\x02", r"binary file.*line 3"),
        (b"apple\0berry\0cherry\0", "line 1.*NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        (b"{\\rtf1 cat}", "plain text"),
        (b"cat\r" * 100_000 + b"d\x81g", "line 100001.*`encoding`"),
        (b"%PDF-1.7\ncat", "binary"),
        ("año\nniño\n".encode() + b"se\xf1or\n", "`encoding`"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_refusals(read, content, cause):
    with pytest.raises(wordindex.InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"cat\n", "utf-8"),
        (b"cat\n\x1a", "utf-8"),
        (lines("cat", "utf-8-sig"), "utf-8"),
        (lines("cat dog emu", "utf-16"), "utf-16"),
        (lines("cat dog emu", "utf-16-be"), "utf-16-be"),
        (lines("cat café", "cp1252"), "cp1252"),
        (lines("BMW Audi"), "utf-8"),
        (lines("OTTO ANNA RENÉ", "cp1252"), "cp1252"),
    ],
)
def test_the_encodings_name(file_index, content, name):
    summary = file_index.import_lexicon(io.BytesIO(content))
    assert summary.encoding == name
    assert any("`encoding`" in note for note in summary.notes) == (name == "cp1252")


@pytest.mark.parametrize("text", ["cat\ncafé\n", "cat\ta pet\nbistro\ta small café\n"])
def test_a_guess_is_shown_with_words_that_depend_on_it(file_index, text):
    notes = file_index.import_lexicon(io.BytesIO(text.encode("cp1252"))).notes
    assert any('"café"' in note and "`encoding`" in note for note in notes)
    told = file_index.import_lexicon(io.BytesIO(text.encode("cp1252")), "told", encoding="cp1252")
    assert not any("guess" in note for note in told.notes)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "iso8859-2"])
def test_accents_that_come_late(encoding):
    content = b"dom\n" * 2**19 + lines(f"{POLISH} " * 20, encoding)
    with open_text(io.BytesIO(content), code_pages=["cp1250", "iso8859-2", "cp852"]) as file:
        assert file.encoding == encoding


@pytest.mark.parametrize(
    ("tiles", "words", "encodings"),
    [
        ("polish", POLISH, "cp1250 iso8859-2 cp852"),
        ("french", "été élève forêt hôtel déjà maïs garçon où", "cp1252 mac_roman cp850"),
        ("spanish", "ojalá niño canción aquí menú café", "cp1252 mac_roman cp850"),
        ("spanish", "GUATÓN CASA BLASÓN", "cp1252 cp850"),
        ("german", "TRÖTENDE FORSTHÄUSERN FÜREINANDER", "cp1252 mac_roman cp850"),
        ("french", "DÉFILEMENT STABILISÈRENT DÉGUEULASSE", "cp1252 mac_roman cp850"),
    ],
)
def test_a_few_words_are_read_rightly_or_refused(read, tiles, words, encodings):
    for pair in map(" ".join, pairwise(words.split())):
        for encoding in encodings.split():
            expected = read(lines(pair, encoding), tiles, encoding=encoding)
            try:
                outcome = read(lines(pair, encoding), tiles)
            except wordindex.InputError as error:
                outcome = str(error)
            assert outcome == expected or "`encoding`" in outcome


@pytest.mark.parametrize("tiles", [None, "english", "french"])
@pytest.mark.parametrize("plain_words", [0, 10_000])
def test_damaged_utf8_is_refused(read, tiles, plain_words):
    content = lines("été cat forêt " * 100) + b"d\xe9j\xe0\n" + b"cat\n" * plain_words
    with pytest.raises(wordindex.InputError, match="`encoding`"):
        read(content, tiles)
    with pytest.raises(wordindex.InputError, match="line 301"):
        read(content, tiles, encoding="utf-8")


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
@pytest.mark.parametrize("words", ["кот дом лес вода рыба ёлка", "КОТ ДОМ ЛЕС", "ЛЕС"])
def test_no_code_page_is_guessed_for_russian(read, words, encoding):
    with pytest.raises(wordindex.InputError, match="`encoding`"):
        read(lines(words, encoding), "russian")
    assert read(lines(words, encoding), "russian", encoding=encoding) == words.upper().split()


def test_chosen_tiles_take_another_language_unless_the_encoding_is_a_guess(read):
    words = "åka älg öga hus båt söt"
    folded = ["AKA", "ALG", "OGA", "HUS", "BAT", "SOT"]
    for tiles in ("english", "french"):
        assert read(lines(words), tiles) == read(lines(words, "cp1252"), tiles, encoding="cp1252") == folded
        with pytest.raises(wordindex.InputError, match=r"tiles=.swedish.*`encoding`"):
            read(lines(words, "cp1252"), tiles)


def test_a_replacement_is_checked_against_the_lexicons_own_tiles(read):
    read(lines("été chat"), "french")
    with pytest.raises(wordindex.InputError, match=r"french tiles.*tiles=.spanish.*`encoding`"):
        read(lines("año niño casa canción árbol señor"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_import_counts_the_words_that_it_folds(file_index, form):
    plain = " ".join(f"{a}o{b}" for a in "bcdfghjklmnprs" for b in "bcdfghjklmnprs")
    words = unicodedata.normalize(form, f"{plain} häst öl båt söt älg öga åka kött lök")
    [note] = file_index.import_lexicon(io.BytesIO(lines(words))).notes
    assert note.startswith("9 entries have an accent")
    assert '"häst" as HAST' in note
    assert not file_index.import_lexicon(io.BytesIO(lines(words)), "sv", tiles="swedish").notes


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig"])
def test_a_dictionary_with_no_set_line_is_latin_1_unless_it_has_a_mark(file_index, tmp_path, encoding):
    (tmp_path / "a.aff").write_text("TRY abc\n")
    (tmp_path / "a.dic").write_bytes(lines("2 häst öl", encoding))
    summary = file_index.import_lexicon(tmp_path / "a.dic", tiles="swedish")
    assert summary.encoding == ("iso8859-1" if encoding == "latin-1" else "utf-8")
    assert list(file_index.lexicon("a")) == ["HÄST", "ÖL"]


def test_a_dictionary_in_utf8_with_no_set_line_is_refused(file_index, tmp_path):
    (tmp_path / "a.aff").write_text("TRY abc\n")
    (tmp_path / "a.dic").write_bytes(lines("3 häst öl hus"))
    with pytest.raises(wordindex.InputError, match="`encoding`"):
        file_index.import_lexicon(tmp_path / "a.dic", tiles="swedish")


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_exact_lines_are_whole_across_pieces(end):
    written = [f"cat{end}"] * 200_000 + ["dog"]  # with \r\n, a piece ends between the two
    with open_text(io.BytesIO("".join(written).encode("utf-16"))) as file:
        assert list(file.exact_lines()) == written


def test_a_code_page_of_another_language_is_refused(read):
    with pytest.raises(wordindex.InputError, match="`encoding`"):
        read(lines("кот дом лес мир вода рыба", "cp1251"), "french")


def test_signs_and_loanwords_do_not_condemn_a_code_page(read):
    assert read(lines("cat " * 200 + "£5 ½ it’s þorn café", "cp1252")) == ["CAT", "CAFE"]
    assert len(read(lines("þorn þú það verður bróðir með saga", "cp1252"), "english", encoding="cp1252")) == 1
    assert read(lines("chat cañon", "cp1252"), "french") == ["CHAT", "CANON"]
    assert len(read(lines("café résumé façade garçon cat"))) == 5


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("tűz erdő kéz ház öt gyümölcs szőlő", "utf-8"),
        ("țară școală mâine înger pădure băiat", "utf-8"),
        ("čaj kuća noć ručak čovjek sreća voda", "utf-8"),
        ("їжак місто річка європа ґанок вода", "utf-8"),
    ],
)
def test_a_language_with_no_tile_set_is_pointed_to_tile_files(read, words, encoding):
    with pytest.raises(wordindex.InputError, match="tile file") as refusal:
        read(lines(words, encoding))
    assert "Try tiles=" not in str(refusal.value)


@pytest.mark.parametrize(
    ("words", "encoding"), [("čaj kuća noć ručak čovjek sreća voda", "cp1250"), ("кот дом лес мир вода", "cp1251")]
)
def test_misread_letters_suggest_no_tile_set(read, words, encoding):
    with pytest.raises(wordindex.InputError, match="`encoding`") as refusal:
        read(lines(words, encoding))
    assert "Try tiles=" not in str(refusal.value)


def test_a_tile_set_may_name_a_code_page_that_chardet_lacks(read, tmp_path):
    (tmp_path / "a.toml").write_text('encodings = ["palmos"]\n[tiles]\nA = {count=1, points=1}')
    assert read("aa", tmp_path / "a.toml") == ["AA"]


def test_readings_of_one_file_keep_their_own_places():
    with open_text(io.BytesIO(b"cat\r\n" * 200_000)) as file:
        assert all(one == other for one, other in zip(file.lines(), file.lines(), strict=True))


def test_a_rack_query_does_not_load_chardet(read):
    read("cat")
    script = "import sys, wordindex; wordindex.connect().lexicon().best('act'); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
