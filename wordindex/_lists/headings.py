"""What the headings of tables and the keys of JSON records say, in the languages of the bundled tiles."""

import re

from wordindex._lists.entries import cleaned, vocabulary

EXPORT_HEADINGS = ("word", "entry", "weight", "definition")
WORD_HEADINGS = vocabulary("""
    word words wordlist headword term terms entry entries lemma token spelling answer vocabulary mot mots wort
    wörter palabra palabras paraula słowo słowa wyraz woord ord parola parole palavra sana slovo слово begriff kelime
    sözcük vocablo
""")
DEFINITION_HEADINGS = vocabulary("""
    definition definitions def meaning meanings gloss description clue définition bedeutung definición definició
    definicja definitie definizione betydelse anlam betekenis betydning definição erklärung merkitys significado
    significato význam znaczenie значение
""")
WEIGHT_HEADINGS = vocabulary("""
    weight count counts frequency freq score zipf occurrences playability fréquence häufigkeit anzahl frecuencia
    freqüència frequenza frequentie frekvens częstość
""")
NO_WEIGHT_HEADINGS = vocabulary("""
    rank ranking rang id index idx no nr order position row line page length len letter letters syllable syllables
    year date level difficulty lesson unit chapter week band group grade stage tier class category
""")
_OTHER_HEADINGS = vocabulary("""
    weight count frequency freq rank score points value length id index number n pos part type category notes note
    source name text example translation language english french german spanish catalan polish dutch swedish
    norwegian italian singular plural synonym antonym alphagram probability playability dispersion topic
    vocab front back
""")
LIST_KEYS = WORD_HEADINGS | vocabulary("data items list dictionary lexicon results records rows")
SENSES, GLOSSES = NESTED_HEADINGS = "senses", "glosses"  # where Wiktionary's records keep their definitions
KNOWN_HEADINGS = WORD_HEADINGS | DEFINITION_HEADINGS | _OTHER_HEADINGS | {"part of speech"}
ARTICLES = vocabulary("der die das le la les un une el los las il lo de het en ett et")
_PARTS_OF_SPEECH = vocabulary("""
    n v a r noun verb adj adjective adv adverb pron pronoun prep preposition conj conjunction interj det true false
""")


def is_part_of_speech(text: str) -> bool:
    return text.lower().strip(".") in _PARTS_OF_SPEECH


def heading(text: str) -> str:
    return cleaned(text).lower().rstrip(":")


def heading_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))
