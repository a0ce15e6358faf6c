import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.dice.limits import MAX_FACES, MAX_TOTAL
from domain.dice.notation import parse
from domain.text.refusal import Refused


@pytest.mark.parametrize(
    ("text", "reading", "label"),
    [
        ("\ufeff D20 +3\r\n", "1d20 + 3", ""),
        ("１Ｄ６＋２", "1d6 + 2", ""),
        ("1d20+-1", "1d20 + -1", ""),
        ("1d20+3 adv", "2d20kh1 + 3", ""),
        ("1d20 ADV +1d4 ≥ 12 Leap", "2d20kh1 + 1d4 >= 12", "Leap"),
        ("d20>=12 with disadvantage", "2d20kl1 >= 12", ""),
        ("1d20 dispel the ward", "1d20", "dispel the ward"),
        ("1d20 advance", "1d20", "advance"),
        ("1d20 khan's test", "1d20", "khan's test"),
        ("1d20+2 attack goblin 2, then run", "1d20 + 2", "attack goblin 2, then run"),
        ("1d6 search with a 10-foot pole", "1d6", "search with a 10-foot pole"),
        ("1d20 🗡 Ælf’s swing @everyone", "1d20", "🗡 Ælf’s swing @everyone"),
        ("1d4 <@&1>", "1d4", "<@&1>"),
        ("1d6 ! listen at the door", "1d6", "listen at the door"),
        ("1d8+1 “Sword +1, 2d6 vs trolls”", "1d8 + 1", "Sword +1, 2d6 vs trolls"),
        ("1d20: attack", "1d20", "attack"),
        ("(Sling) 1d4+1", "1d4 + 1", "Sling"),
        ("1d8[Slashing]+1d6[fire]", "1d8[Slashing] + 1d6[fire]", ""),
        ("1d6 x 1,000 gp", "1d6 * 1000", "gp"),
        ("1 in 6 surprise", "1d6 <= 1", "surprise"),
        ("1d6!>=5", "1d6!>=5", ""),
        ("1d6! >= 5", "1d6! >= 5", ""),
    ],
)
def test_the_reading_and_label_are_echoed(text, reading, label):
    assert [(each.reading, each.label) for each in parse(text)] == [(reading, label)]


@pytest.mark.parametrize("text", ["6#3d6", "6 3d6", "6x3d6", "6 X 3d6"])
def test_a_repeat_gives_one_expression_for_each_result(text):
    assert [each.reading for each in parse(text)] == ["3d6"] * 6


def test_each_roll_in_a_list_has_its_own_label():
    rolls = parse("1d20+1 hit, (Axe) 1d8; 2#d6,100d4")
    assert [(each.reading, each.label) for each in rolls] == [
        *[("1d20 + 1", "hit"), ("1d8", "Axe")],
        *[("1d6", ""), ("1d6", ""), ("100d4", "")],
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1d6/2", "division rounds down"),
        ("ceil(1d6/2)", "division in ceil rounds up"),
        ("6x3d6", "read as 6 separate rolls; * multiplies"),
        ("6d10>=7", "compares the total, not each die"),
        ("2d6ro<3", "rerolls 1 to 2 once"),
    ],
)
def test_a_reading_that_might_surprise_has_a_note(text, note):
    assert parse(text)[0].notes == (note,)


REFUSALS = {
    "1d6*10 + 1d6": ["d66", "2D66+1"],
    "1d6*2": ["1d6x2", "1d6 x 2"],
    "d20 adv": ["+d20", "-d20", "− 1d20"],
    "more dice than": ["2d6kh3"],
    "no dice": ["2d6dl2", "2d6kh0", "+3"],
    "!>=4": ["3d6!>4", "3d6e4", "1d6!=4"],
    "for ever": ["d1!", "2d1!", "1d6!>=1", "1d4rr<5", "1d6ir6"],
    "ro2": ["1d8r2"],
    "one side": ["1d0"],
    "ends in": ["1d20+", "1d20 +", "1d6 ×"],
    "2d4": ["2-8", "2–8 orcs", "(2-8)x10"],
    "arithmetic": [
        *("1d20 attack +2", "1d20 attack − 2", "1d20 plus 2", "1d6 gp x 10"),
        *("1d20 attack >= 15", "1d20>=15+2", "2-in-6 +1", "1d20 hit + STR", "1d6 !"),
    ],
    "no place": ["1d6 2", "1d6*1.5", "1d6²", "1d20 (2)", "1d6 ½", "4d6kh 3", "1d6,5"],
    "has dice": ["1d20 d6", "1d20 1d8", "1d20 hit 1d8", "1d20\n1d8"],
    "option": ["4d6 k 3", "4d6 drop lowest", "4d6kh3 ro1", "4d6 stats kh3", "1d20 f1"],
    "names advantage": ["1d20 attack adv", "1d20 adv dis", "1d20 adv2", "1d20 hit with advantage"],
    "one plain die": ["2d6 adv", "1d20+1d20 adv", "3 adv"],
    "not dice notation": ["1d20foo"],
    "Expected dice": ["", "attack", "1d20 + STR"],
    "not closed": ["(1d6+1"],
    "could be zero": ["1d6/0", "6/(1d4-1)", "1d6/1dF"],
    "single division": ["floor(1d6/2+1d6/2)", "ceil(1d6)"],
    "needs dice": ["1,000d6"],
    "too large": ["1d2*4503599627370496", "9" * 400, "1d6>=9007199254740992"],
    "too many dice": ["99999d6", "600d6+600d6", "20#51d6", "1000d6+1d20 adv"],
    "too many sides": ["1d10001"],
    "faces": ["239d6!", "2#200d6rr1"],
    "results": ["21#1d6", "0#1d6", "20#d6, d6"],
    "too deep": ["(" * 11 + "1d6" + ")" * 11],
    "too many parts": ["1+" * 50 + "1"],
    "too long": ["1d6 " + "a" * 497],
}


@pytest.mark.parametrize(
    ("text", "hint"), [(text, hint) for hint, texts in REFUSALS.items() for text in texts]
)
def test_doubtful_or_excessive_notation_is_refused_with_its_cause(text, hint):
    with pytest.raises(Refused, match=re.escape(hint)) as refusal:
        parse(text)
    assert refusal.value.code == "bad_dice"


def test_the_manual_shows_true_readings():
    manual = (Path(__file__).parents[3] / "docs/dice.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", manual, re.MULTILINE)
    assert len(rows) > 20
    assert [(typed, parse(typed)[0].reading) for typed, _ in rows] == rows


def joined(*parts):
    return st.tuples(*(st.sampled_from(p) if isinstance(p, list) else p for p in parts)).map(
        "".join
    )


POOLS = joined(
    ["", "0", "1", "3", "4"],
    ["d2", "d6", "D20", "d%", "dF"],
    ["", "", "", "!", "!!", "!p", "!o>=2", "ro1", "rr<2", "rr>=2", "mi2"],
    ["", "", "", "kh", "kl1", "d1", "t2", "[fire]"],
)
SUMS = st.recursive(
    POOLS | st.integers(-3, 12).map(str),
    lambda inner: (
        joined(inner, ["+", " - ", "×", "/", " x "], inner)
        | joined(["(", "floor(", "ceil("], inner, [")"])
        | joined(["min(", "max("], inner, [", "], inner, [")"])
    ),
    max_leaves=4,
)
ROLLS = joined(["", "", "2#"], SUMS, ["", "", ">=7", " < 3", " adv"], ["", " to hit", ", 1d4"])
SCRAPS = st.lists(st.sampled_from([*'dD0126 +-*/x()[],;#!<>="%ktİ', "1d6", "adv", "-in-"])).map(
    "".join
)


@settings(max_examples=1000, derandomize=True, deadline=None, database=None)
@given(ROLLS | joined(ROLLS, SCRAPS) | SCRAPS | st.text(), st.integers(0, 999))
def test_any_text_is_refused_or_rolls_and_reads_back(text, seed):
    try:
        expressions = parse(text)
    except Refused as refusal:
        assert refusal.code == "bad_dice"
        return
    chance, drawn = Random(seed), []

    def draw(sides):
        drawn.append((sides, chance.randint(1, sides)))
        return drawn[-1][1]

    outcomes = [expression.roll(draw) for expression in expressions]
    throws = [throw for outcome in outcomes for throw in outcome.dice]
    assert [(throw.sides, face) for throw in throws for face in throw.faces] == drawn
    assert len(drawn) <= MAX_FACES
    for expression, outcome in zip(expressions, outcomes, strict=True):
        assert -MAX_TOTAL <= expression.term.low <= outcome.total <= expression.term.high
        [again] = parse(expression.reading)
        assert (again.reading, again.label) == (expression.reading, "")
        assert again.roll(lambda sides: sides) == expression.roll(lambda sides: sides)
        assert (again.term, again.comparison) == (expression.term, expression.comparison)
