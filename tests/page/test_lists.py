"""The Lists view: importing a list, and using, editing, downloading and deleting a lexicon."""

import gzip
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

from browsing import MARKUP, address, assert_in_sight, double_tap, holding, press
from support import make_lexicon, wait_until

LISTS = "/?view=lists#admin=mellon"
BIRDS = f"rank,word,count,meaning\n1,wren,120,{MARKUP}\n2,barn owl,45,a pale owl\n3,emu,7,a runner\n4,emu,7,again\n"
DICTIONARY = {"en.dic": "2\ncat/S\ndog\n", "en.aff": "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n"}

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  return document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def server_environment():
    return {"WORDINDEX_TOKEN": "sesame", "WORDINDEX_ADMIN_TOKEN": "mellon"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, name, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    data = content.encode() if isinstance(content, str) else content
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def expect_first_words(page, words):
    expect(page.locator("#preview td:nth-child(2)")).to_have_text(words.split())


def answer_next_question(page, is_yes):
    page.once("dialog", lambda dialog: dialog.accept() if is_yes else dialog.dismiss())


def words_of(index, name):
    return [each.word for each in index.lexicon(name).search(sort="list")]


def names(index):
    return {each.name for each in index.lexicons()}


def test_a_list_is_previewed_corrected_and_imported_once(phone, file_index):
    phone.goto(LISTS)
    choose(phone, "birds.csv.gz", gzip.compress(BIRDS.encode()))
    expect_first_words(phone, "WREN EMU")
    assert_in_sight(phone.locator("#preview .figures"))
    expect(phone.locator("#preview dd")).to_have_text(["2", "1", "1"])
    for text in (MARKUP, "“barn owl” (line 3)", "“Keep phrases”", 'Weights from column 3 ("count")'):
        expect(phone.locator("#preview")).to_contain_text(text)
    assert "birds" not in names(file_index)

    phone.get_by_text("Correct how it is read").tap()
    expect(phone.get_by_label("Column of weights")).to_have_attribute("placeholder", "3")
    phone.get_by_label("Keep phrases").first.check()
    phone.get_by_label("Column of weights").fill("rank")
    phone.locator("[name=name]").fill("birds/2")
    expect(phone.locator("#preview")).to_contain_text('Weights from column 1 ("rank")')
    imports = []
    phone.on("request", lambda request: request.method == "PUT" and imports.append(request.url))
    double_tap(phone, button(phone, "Import"))
    assert_in_sight(phone.get_by_text("Imported “birds/2”: 3 words."))
    assert len(imports) == 1
    found = file_index.lexicon("birds/2").search(sort="list")
    assert [(each.word, each.weight) for each in found] == [("WREN", 1), ("BARNOWL", 2), ("EMU", 3)]
    expect(phone.get_by_role("radio", name="birds/2")).to_be_checked()


def test_a_refusal_is_in_sight_and_names_the_field_that_settles_it(phone, file_index):
    phone.goto(LISTS)
    choose(phone, "palabras.txt", "año\nniño\nseñor\nchico\n")
    assert_in_sight(phone.get_by_role("alert").filter(has_text="“Tiles: spanish”"))
    assert_in_sight(button(phone, "Try “Tiles: spanish”"))
    expect(button(phone, "Import")).to_be_disabled()
    button(phone, "Set “Encoding”…").tap()
    expect(phone.get_by_label("Encoding")).to_be_focused()
    button(phone, "Try “Tiles: spanish”").tap()
    expect(phone.locator("[name=tiles]")).to_have_value("spanish")
    expect(phone.locator("#import-mends button")).to_have_count(0)
    button(phone, "Import").tap()
    expect(phone.get_by_role("radio", name="palabras 4 words, spanish tiles")).to_be_checked()


def test_a_dictionary_is_dropped_whole_or_chosen_by_halves(page, file_index):
    page.goto(LISTS)
    expect(button(page, "Choose a file")).to_be_visible()
    page.evaluate(DROP, {"a.txt": "cat", "b.txt": "dog"})
    expect(page.locator("#import-notice")).to_contain_text("one list at a time")
    assert page.evaluate(DROP, DICTIONARY) is False  # the browser was kept from opening the files
    expect_first_words(page, "CAT CATS DOG")
    button(page, "Cancel").click()
    expect(page.locator("#preview")).to_be_hidden()

    choose(page, "en.aff", DICTIONARY["en.aff"])
    expect(page.locator("#chosen-files")).to_contain_text("Now choose en.dic")
    choose(page, "en.dic", DICTIONARY["en.dic"])
    button(page, "Import").click()
    expect(page.locator("#import-notice")).to_contain_text("Imported")
    assert words_of(file_index, "en") == ["CAT", "CATS", "DOG"]


def test_replacing_asks_first_and_a_changed_file_is_named(page, file_index, pets, tmp_path):
    pets.add_words(["yak"])
    file = tmp_path / "pets.txt"
    file.write_text("emu\n")
    page.goto(LISTS)
    expect(button(page, "Choose a file")).to_be_visible()
    page.set_input_files("#list-file", file)
    answer_next_question(page, False)
    button(page, "Replace").click()
    expect(page.locator("#import-notice [role=status]")).to_be_empty()
    file.unlink()
    answer_next_question(page, True)
    button(page, "Replace").click()
    expect(page.locator("#import-notice")).to_contain_text("pets.txt cannot be read")
    assert "YAK" in words_of(file_index, "pets")

    choose(page, "pets.txt", "emu\ngnu\n")
    answer_next_question(page, True)
    button(page, "Replace").click()
    expect(page.locator("#import-notice")).to_contain_text("Imported")
    assert words_of(file_index, "pets") == ["EMU", "GNU"]


def test_an_import_shows_progress_can_be_cancelled_and_outlasts_a_visit_elsewhere(page, file_index):
    page.goto(LISTS)
    choose(page, "many.txt", "\n".join(map("".join, islice(product(ascii_lowercase, repeat=4), 30_000))))
    expect(button(page, "Import")).to_be_enabled()
    with holding(page, "lexicons/many", "PUT", fails=True) as arrival:
        button(page, "Import").click()
        arrival()
        expect(page.get_by_role("progressbar")).to_be_visible()
        button(page, "Cancel").click()
        expect(page.locator("#import-notice")).to_contain_text("Cancelled")
    assert "many" not in names(file_index)

    page.evaluate("""() => {
      const bar = document.querySelector("progress");
      window.shares = [];
      new MutationObserver(() => shares.push(bar.value)).observe(bar, { attributeFilter: ["value"] });
    }""")
    button(page, "Import").click()
    page.get_by_role("link", name="Words").click()
    expect(page.locator("#lexicon option")).to_contain_text(["many"])
    page.get_by_role("link", name="Lists").click()
    expect(page.locator("#import-notice")).to_contain_text("Imported “many”: 30,000 words.")
    assert max(page.evaluate("shares")) > 0


@pytest.mark.parametrize(
    ("ending", "message"), [("", "cut off"), ('{"detail": "the disk is full"}\n', "The disk is full.")]
)
def test_only_the_last_line_gives_the_outcome(phone, ending, message):
    phone.goto(LISTS)
    choose(phone, "birds.csv", BIRDS)
    expect(button(phone, "Import")).to_be_enabled()
    phone.route("**/api/lexicons/birds*", lambda route: route.fulfill(body='{"task": "x", "done": 1}\n' + ending))
    button(phone, "Import").tap()
    assert_in_sight(phone.get_by_role("alert").filter(has_text=message))
    expect(button(phone, "Import")).to_be_enabled()


def test_a_lexicon_is_used_edited_downloaded_and_deleted(phone, file_index):
    phone.goto("/?lexicon=pets&rack=cho#admin=mellon")
    phone.get_by_role("link", name="Lists").tap()
    phone.get_by_role("radio", name="pets").focus()
    press(phone, "ArrowDown")
    expect(phone.get_by_role("radio", name="spanish")).to_be_focused()
    press(phone, "Tab", "Enter")
    assert_in_sight(phone.get_by_text("The other views now use “spanish”."))
    assert file_index.lexicon().name == "spanish"
    assert "lexicon=spanish" in phone.get_by_role("link", name="Words").get_attribute("href")

    press(phone, "Tab", "Enter")
    for typed, action, told in [
        ("año, sol\nmar", "Add", "Added 3 words to “spanish”."),
        ("luz 9th", "Add", '"9th"'),
        ("ocho sol", "Remove", "Removed 2 words from “spanish”."),
    ]:
        phone.get_by_label("Words to add").fill(typed)
        button(phone, action).click()
        assert_in_sight(phone.locator("#lexicon-notice").get_by_text(told))
    with phone.expect_download() as download:
        button(phone, "Download").click()
    assert download.value.suggested_filename == "spanish.txt"
    assert Path(download.value.path()).read_text("utf-8").split() == ["CHOCHO", "AÑO", "MAR"]
    phone.select_option("#export-format", "csv")
    with phone.expect_download() as download:
        button(phone, "Download").click()
    assert Path(download.value.path()).read_text("utf-8").startswith("\N{BYTE ORDER MARK}word,")

    answer_next_question(phone, False)
    button(phone, "Delete").click()
    assert names(file_index) == {"pets", "spanish"}
    answer_next_question(phone, True)
    double_tap(phone, button(phone, "Delete"))
    assert_in_sight(phone.get_by_text("Deleted “spanish”."))
    expect(button(phone, "Delete")).to_be_hidden()
    assert names(file_index) == {"pets"}


def test_it_asks_for_the_admin_token_and_a_wrong_one_replaces_nothing(phone):
    phone.goto("/?view=lists#admin=sesame")
    expect(phone.get_by_role("radio")).to_have_count(2)
    expect(phone.get_by_role("button")).to_have_text(["Use the token"])
    expect(phone.locator("#admin-help")).to_contain_text("WORDINDEX_ADMIN_TOKEN")
    phone.get_by_label("Admin token", exact=True).fill("friend")
    press(phone, "Enter")
    assert_in_sight(phone.get_by_text("That is not the admin token."))
    assert "sesame" in phone.evaluate("sessionStorage['wordindex token']")
    phone.get_by_label("Admin token", exact=True).fill("mellon")
    press(phone, "Enter")
    expect(button(phone, "Choose a file")).to_be_focused()
    expect(phone.locator("#admin-help")).to_be_hidden()


@pytest.mark.parametrize(
    ("server_options", "server_environment", "reason", "buttons"),
    [
        ([], {}, "Managing lexicons is off", []),
        (["--read-only"], {"WORDINDEX_ADMIN_TOKEN": "mellon"}, "read-only", ["Download"]),
    ],
)
def test_it_offers_only_what_the_server_allows(page, reason, buttons):
    page.goto(LISTS)
    expect(page.get_by_role("radio")).to_have_count(2)
    expect(page.locator("#admin-help")).to_contain_text(reason)
    expect(page.get_by_role("button")).to_have_text(buttons)


def test_with_no_lexicon_the_other_views_lead_here_and_six_tabs_fit(page, file_index):
    for name in names(file_index):
        file_index.delete_lexicon(name)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/#admin=mellon")
    tabs = page.get_by_role("navigation", name="Views").get_by_role("link").all()
    assert len(tabs) == 6
    for tab in tabs:
        assert_in_sight(tab)
    page.get_by_role("link", name="Bring a word list").click()
    wait_until(lambda: address(page) == {"view": "lists"}, 10)
    choose(page, "birds.csv", BIRDS)
    button(page, "Import").click()
    expect(page.get_by_role("radio", name="birds")).to_be_checked()
    page.get_by_role("link", name="Words").click()
    expect(page.locator("#lexicon")).to_have_value("birds")
    expect(page.get_by_role("link", name="Bring a word list")).to_be_hidden()


def expect_words_to_answer_from(page, name):
    expect(page.get_by_role("radio", name="current")).to_have_value(name)
    page.get_by_role("link", name="Words").click()
    expect(page.locator("#lexicon")).to_have_value(name)
    page.get_by_role("link", name="Lists").click()


def test_scowl_comes_back_and_the_current_lexicon_answers_after_each_import(phone, file_index):
    file_index.delete_lexicon("spanish")
    phone.goto(LISTS)
    answer_next_question(phone, True)
    button(phone, "Delete").tap()
    assert_in_sight(phone.get_by_text("Deleted “pets”. The current lexicon is now “scowl”."))
    phone.get_by_role("radio", name="scowl").check()
    button(phone, "Delete").click()
    assert_in_sight(phone.get_by_text("This is the only lexicon."))

    phone.goto("/?rack=emu&lexicon=scowl")
    phone.get_by_role("link", name="Lists").click()
    choose(phone, "birds.csv", BIRDS)
    expect(phone.locator("#preview")).to_contain_text("Higher is more familiar")
    button(phone, "Import").click()
    expect_words_to_answer_from(phone, "birds")
    expect(button(phone, "Use it")).to_be_hidden()

    choose(phone, "fish.txt", "cod\neel\n")
    button(phone, "Import").click()
    assert_in_sight(button(phone, "Use it"))
    expect_words_to_answer_from(phone, "birds")
    button(phone, "Use it").click()
    expect_words_to_answer_from(phone, "fish")
    expect(button(phone, "Use it")).to_be_hidden()

    file_index.delete_lexicon("scowl")
    button(phone, "Bring back “scowl”, and use it").click()
    expect_words_to_answer_from(phone, "scowl")
    expect(phone.locator("#use-bundled")).to_be_hidden()


def test_another_lexicon_takes_the_place_of_the_current_one_and_none_of_its_text(page, file_index):
    make_lexicon(file_index, "cod", name="fish")
    page.goto("/?lexicon=spanish&rack=cho#admin=mellon")
    page.get_by_role("link", name="Lists").click()
    expect(page.locator("#lexicon-in-use")).to_contain_text("answer from “spanish”")
    page.get_by_role("radio", name="fish").check()
    button(page, "Edit").click()
    page.get_by_label("Words to add").fill("eel")
    page.get_by_role("radio", name="pets").check()
    expect(page.get_by_label("Words to add")).to_have_value("")

    with page.expect_event("dialog") as question:
        answer_next_question(page, True)
        button(page, "Delete").click()
    assert "“spanish” becomes the current lexicon" in question.value.message
    expect_words_to_answer_from(page, "spanish")
    expect(page.locator("#lexicon-in-use")).to_be_empty()
    assert (names(file_index), file_index.lexicon().name) == ({"fish", "spanish"}, "spanish")


@pytest.mark.parametrize("server_options", [["--lexicon", "spanish"]])
def test_the_lexicon_that_the_server_was_started_with_is_not_deleted(page, file_index):
    page.goto(LISTS)
    button(page, "Delete").click()
    expect(page.locator("#lexicon-notice")).to_contain_text("no other can take its place")
    assert names(file_index) == {"pets", "spanish"}


def test_a_refusal_of_the_import_itself_names_the_file_and_the_field_as_they_are_shown(page):
    page.goto(LISTS)
    choose(page, "birds.txt", b"emu\nrhea\n")
    expect(page.locator("#import")).to_be_enabled()
    refusal = {"detail": "birds.txt does not suit the tiles; try `tiles=polish`"}
    page.route("**/api/lexicons/birds?*", lambda route: route.fulfill(status=400, json=refusal))
    page.click("#import")
    expect(page.locator("#import-notice")).to_contain_text("birds.txt does not suit the tiles; try “Tiles: polish”.")
