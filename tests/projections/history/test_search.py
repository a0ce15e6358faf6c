"""Which words find which."""

import pytest

from domain.catalogue.deciding import context_for
from hardtack_rules.testing import Game
from projections.history.search import Row, Search, vocabulary
from projections.history.shown_text import ShownLine, composed


@pytest.fixture(scope="module")
def context():
    state = Game("freeform").state
    return context_for(state, state.table.members["m1"])


def finds(context, typed, *lines):
    row = Row.of(1, b'{"events":[]}', [ShownLine(composed(each)) for each in lines])
    search = Search.of(context, typed, None, None)
    assert search.may_match(vocabulary([row])) or not search.matches(row)
    return search.matches(row)


@pytest.mark.parametrize(
    ("plain", "spelt"),
    [
        *(("tromso", "Tromsø"), ("lukasz", "Łukasz"), ("strasse", "Straße"), ("d'arcy", "D’Arcy")),
        *(("aethelred", "Æthelred"), ("thor", "Þór"), ("dorde", "Đorđe"), ("oeuvre", "Œuvre")),
        *(("istanbul", "İstanbul"), ("kirik", "kırık"), ("nguyen", "Nguyễn"), ("fire", "ﬁre")),
        *(("cafe", "cafe\u0301"), ("orc", "ＯＲＣ"), ("half-orc", "half‑orc"), ("-1", "−1")),
        *(("елка", "Ёлка"), ("οδυσσευς", "ΟΔΥΣΣΕΎΣ"), ("שלום", "שָׁלוֹם"), ("كتب", "كَتَبَ")),
        *(("が", "か\u3099"), ("❤", "❤\ufe0f"), ("goblin", "gob\u00adlin"), ("🐀", "🐀")),
    ],
)
def test_a_word_is_found_however_it_is_spelt(context, plain, spelt):
    for typed, written in ((plain, spelt), (spelt, plain)):
        assert finds(context, typed, f"So: {written}!")
        assert finds(context, f'"so {typed}"', f"So: {written}!")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        *(("zhuk", "Жук"), ("мои", "мой"), ("马", "妈"), ("ma", "马"), ("か", "が"), ("하", "한")),
        *(("rat", "🐀"), ("🐀", "🐁"), ("slvm", "שלום"), ("ไม่", "ไม้"), ("hell", "he'll")),
        *(("\u0301", "plain"), ('""', "plain"), (".*", "plain"), ("???", "plain")),
    ],
)
def test_another_word_is_not_found(context, typed, written):
    assert not finds(context, typed, written)


@pytest.mark.parametrize("quotes", ['""', "“”", "„“", "«»", "「」"])
def test_a_phrase_is_whole_words_in_order_within_a_line(context, quotes):
    typed = f"{quotes[0]}red door{quotes[1]} key"
    assert finds(context, typed, "The RED\ndoor.", "A monkey")
    assert finds(context, typed, "Sacred door; red, door: key")
    assert not finds(context, typed, "The door is red. The key.")
    assert not finds(context, typed, "A sacred door. A red doorway. The key.")
    assert not finds(context, typed, "The key is red.", "Door")
    assert not finds(context, typed, "The red door.")


def test_edges_of_phrases(context):
    assert not finds(context, '"goblin 1"', "Goblin 12 dies.")
    assert finds(context, '"mara"', "Mara’s axe")
    assert finds(context, '"红门"', "打开红门吧")
    assert finds(context, '"door red', "The red door")
    assert finds(context, "dies.", "Mara dies (again)")


def test_a_number_is_found_with_or_without_its_commas(context):
    for typed in ("1200", "1,200"):
        assert finds(context, typed, "Mara finds 1,200 gp.")
        assert finds(context, typed, "Mara finds 1200 gp.")
        assert not finds(context, typed, "Goblin 1, 200 feet off")
    assert finds(context, '"1200000 gp"', "Mara finds 1,200,000 gp.")
