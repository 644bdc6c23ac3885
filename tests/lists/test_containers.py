"""Archives, workbooks, and hunspell's pairs of files."""

import io
import sys
import tarfile

import pytest

import wordindex
from wordindex._files.archives import unpacked

from support import zipped

OFFICE = "http://schemas.openxmlformats.org"


@pytest.fixture
def read(file_index):
    def words(source, **options):
        source = io.BytesIO(source) if isinstance(source, bytes) else source
        return [kept.word for kept in file_index.import_lexicon(source, dry_run=True, **options).first_words]

    return words


def tarred(**members):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as writer:
        for name, content in members.items():
            member = tarfile.TarInfo(f"./lists/{name}")
            member.size = len(content)
            writer.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def xlsx(**sheets):
    """Each sheet is a dictionary of cells, such as {"A1": "word"}."""

    def row(place, value):
        content = f't="inlineStr"><is><t>{value}</t></is>' if isinstance(value, str) else f"><v>{value}</v>"
        return f'<row r="{place.lstrip("ABCDFX")}"><c r="{place}" {content}</c></row>'

    def links(targets, kind):
        each = (
            f'<Relationship Id="{name}" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            for name, target in targets.items()
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    members = {
        "_rels/.rels": links({"book": "xl/workbook.xml"}, "officeDocument"),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}/officeDocument/2006/relationships"><sheets>{names}</sheets>'
        "</workbook>",
        "xl/_rels/workbook.xml.rels": links({name: f"worksheets/{name}.xml" for name in sheets}, "worksheet"),
    }
    for name, cells in sheets.items():
        rows = "".join(row(place, value) for place, value in cells.items())
        members[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(**members)


def ods(manifest=""):
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="string"><text:p>{word}</text:p></table:table-cell>'
        "</table:table-row>"
        for word in ("Word", "owl", "cat")
    )
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f"<manifest:manifest><manifest:file-entry>{manifest}</manifest:file-entry>"
        "</manifest:manifest>",
        "content.xml": f'<office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet>',
    }
    return zipped(**members)


def test_tar(read):
    assert read(tarred(README=b"hello", birds=b"owl\nemu")) == ["OWL", "EMU"]
    assert read(tarred(pets=b"cat", birds=b"owl"), member="pets") == ["CAT"]
    with pytest.raises(wordindex.InputError, match="cannot unpack"):
        read(tarred(birds=b"owl\n" * 500)[:1000])


def test_the_nearest_member_is_offered_first(read):
    archive = zipped(**{f"chapter{n}.txt": "text" for n in range(30)}, BIRDS="owl")
    with pytest.raises(wordindex.InputError, match=r'choose "BIRDS", .* one of 19 more'):
        read(archive, member="birds")


def test_a_sheet_is_a_table(file_index):
    cells = {"B1": "Birds I saw", "B3": "Word", "C3": "Count", "D3": "Meaning"}
    cells |= {"B4": "owl", "C4": 1.234, "D4": 'a "wise"\nbird', "B5": "emu", "C5": 987}
    summary = file_index.import_lexicon(io.BytesIO(xlsx(Empty={}, Birds=cells)), encoding="utf-16")
    assert (summary.format, summary.word_column) == ("xlsx", '2 ("Word")')
    assert summary.first_words == (
        wordindex.KeptWord(4, "OWL", 1.234, None, 'a "wise"\nbird'),
        wordindex.KeptWord(5, "EMU", 987, None, None),
    )


def test_choosing_a_sheet(read):
    book = xlsx(Birds={"A1": "owl"}, Pets={"A1": "cat"})
    assert read(book, member="pets") == read(zipped(**{"book.xlsx": book}), member="Pets") == ["CAT"]
    for member in (None, "Fish"):
        with pytest.raises(wordindex.InputError, match=r'"Birds".* with `member`'):
            read(book, member=member)


def test_ods(read):
    assert read(ods()) == ["OWL", "CAT"]
    with pytest.raises(wordindex.InputError, match="encrypted"):
        read(ods("<manifest:encryption-data></manifest:encryption-data>"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_stray_cell_in_the_far_corner(read):
    with pytest.raises(wordindex.InputError, match="stray cells"):
        read(xlsx(Birds={"A1": "owl", "XFD1048576": "emu"}))


def test_a_workbook_that_unpacks_past_the_limit():
    book = io.BytesIO(xlsx(Birds={"A1": "owl" * 2**19}))
    with pytest.raises(wordindex.InputError, match="limit of 1 MiB"), unpacked(book, max_bytes=2**20):
        pass


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ("FORBIDDENWORD !\nNEEDAFFIX n\nONLYINCOMPOUND c", "SM S! n Mc"),
        ("FLAG long\nFORBIDDENWORD Fw\nNEEDAFFIX Na\nONLYINCOMPOUND Cx", "aFwa SsFw Na CxSs"),
        ("FLAG num\nFORBIDDENWORD 6\nNEEDAFFIX 8\nONLYINCOMPOUND 36", "16,3 1,6 8 36,2"),
        ("FLAG UTF-8\nFORBIDDENWORD ą\nPSEUDOROOT ć\nONLYINCOMPOUND ę", "ś Są ć ęS"),
        ("AF 4\nAF SM # 1\nAF S! # 2\nAF n\nAF Mc\nFORBIDDENWORD !\nNEEDAFFIX n\nONLYINCOMPOUND c", "1 2 3 4"),
    ],
)
@pytest.mark.parametrize("encoding", ["UTF-8", "ISO8859-2"])
def test_the_aff_file_says_which_stems_are_no_words(read, tmp_path, settings, flags, encoding):
    stems = "5\nśnieg/{}\nsnieg/{}\nkot/{}\nbiało/{}\ndom\n".format(*flags.split())
    files = {"pl.dic": stems.encode(encoding), "pl.aff": f"SET {encoding}\n{settings}\n".encode(encoding)}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert read(tmp_path / "pl.dic", tiles="polish") == read(zipped(**files), tiles="polish") == ["ŚNIEG", "DOM"]


def test_a_missing_aff_file_is_mentioned(file_index, tmp_path):
    (tmp_path / "en.dic").write_text("1\nowl/S\n")
    assert "No .aff file" in file_index.import_lexicon(tmp_path / "en.dic", expand=False).notes[1]
