import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from domain.dice.notation import parse
from domain.mechanics.creatures.stat_lines import read_stat_line
from domain.text.refusal import Refused


def attacks(line):
    return [astuple(attack) for attack in line.attacks]


def test_a_short_line_says_how_each_part_was_read():
    line = read_stat_line("HD 4+1, AC 5, Att 2 claws 1d4")
    assert (line.name, line.unique, line.morale, line.unread) == ("", False, None, ())
    assert line.read == (
        "HD 4+1: 4 Hit Dice, +1",
        "AC 5: ascending armour class 14 (19 minus descending 5)",
        "Att 2 claws 1d4: 2 × claws for 1d4",
    )


def test_a_basic_line_hands_back_what_it_did_not_use():
    line = read_stat_line(
        "Bog wights (3): AC 6 [13], HD 3+2* (15hp), Att 2 × claw (1d3), 1 × bite (1d8 + "
        "paralysis), THAC0 16 [+3], MV 60’ (20’), SV D11 W12 P13 B14 S15 (3), ML 10, XP 1,250"
    )
    assert astuple(line)[:5] == ("Bog wights", 3, 2, 13, 10)
    assert attacks(line) == [("claw", 2, "1d3", ""), ("bite", 1, "1d8", "paralysis")]
    assert line.unread == (
        "(3)",
        "(15hp)",
        "THAC0 16 [+3]",
        "MV 60’ (20’)",
        "SV D11 W12 P13 B14 S15 (3)",
        "XP 1,250",
    )


def test_labels_among_the_specials_are_prose():
    line = read_stat_line(
        "Mire cat: HD 5; AC 4[15]; Atk bite (2d4); Move 15; Save 12; CL/XP 6/400; "
        "Special: swallows foes of 2 HD, lowers AC 1 point, attacks from above."
    )
    assert line.specials == ("swallows foes of 2 HD", "lowers AC 1 point", "attacks from above")
    assert line.unread == ("Move 15", "Save 12", "CL/XP 6/400")


@pytest.mark.parametrize("save", [str, str.lower, lambda t: "\ufeff" + t.replace("\n", "\r\n\r\n")])
def test_an_advanced_block_however_it_was_saved(save):
    line = read_stat_line(
        save(
            "Old Gnash\nFREQUENCY: Unique\nNO. APPEARING: 1\nARMOR CLASS: −2\nHIT DICE: 9 + 3\n"
            "NO. OF ATTACKS: 3\nDAMAGE/ATTACK: 1–6/1–6/3–12\nSPECIAL ATTACKS: hug\n"
            "SPECIAL DEFENSES: Nil\nDIET: miners"
        )
    )
    assert (line.name.lower(), *astuple(line)[1:4], line.unique) == ("old gnash", 9, 3, 21, True)
    assert attacks(line) == [("attack", 2, "1d6", ""), ("attack", 1, "3d4", "")]
    assert line.specials == ("hug",)
    assert [left.lower() for left in line.unread] == ["no. appearing: 1", "diet: miners"]


@pytest.mark.parametrize(
    "text",
    [
        "Newt HD 2 AC 6 Att bite 1d6 MV 9 ML 7",
        "Newt: AL N, AC 6, HD 2, #AT 1, DG 1d6, SV F2, ML 7",
        "Newt (AC 6; HD 2; #AT 1; D 1-6; ML 7)",
        "**Newt:** **AC** 6, **HD** 2**, **Att** 1 × bite (1d6), **ML** 7",
        "Newt, 2 HD, 13 AC, Attack: bite d6, morale 7",
        "Newt\nArmor Class\t13\nHit Dice\t2\nNo. of Attacks\t1 bite\nDamage\t1d6\nMorale\t7",
        "Newt\nArmour Class\n6 [13]\nHit Dice\n2\nAttacks\n1 × bite (1d6)\nMorale\n7",
    ],
)
def test_layouts(text):
    line = read_stat_line(text)
    assert astuple(line)[:5] == ("Newt", 2, 0, 13, 7)
    assert [attack.damage for attack in line.attacks] == ["1d6"]


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [(f"HD {under}", 0, 0) for under in ("1/2", "½", "1d4 hp", "1-4 hp", "1hp", "0")]
    + [("HD 1–1", 1, -1), ("4 HD", 4, 0), ("hd3d8+2", 3, 2), ("HD 9 (+8)", 9, 0)]
    + [("HD 3 hp 14", 3, 0), ("HD 3, 14 hp", 3, 0), ("HD 100", 100, 0)],
)
def test_hit_dice(text, dice, bonus):
    assert astuple(read_stat_line(text))[1:3] == (dice, bonus)


@pytest.mark.parametrize(
    ("text", "armour", "unread"),
    [
        ("AC 10", 9, ()),
        ("AC 11", 11, ()),
        ("AAC 9", 9, ()),
        ("AC 15 [4]", 15, ()),
        ("AC 7 (12)", 12, ()),
        ("AC 15 (11)", 15, ("(11)",)),
        ("AC 5, AAC 15", 15, ("AC 5",)),
        ("AC as leather", None, ("AC as leather",)),
    ],
)
def test_armour_class_is_always_ascending(text, armour, unread):
    line = read_stat_line(f"HD 1, {text}")
    assert (line.armour_class, line.unread) == (armour, unread)


CLAWS_AND_BITE = [("claws", 2, "1d3", ""), ("bite", 1, "1d8", "")]


@pytest.mark.parametrize(
    ("text", "expected", "unread"),
    [
        ("Attacks: 3 (2 claws, bite); Damage: 1d3/1d3/1d8", CLAWS_AND_BITE, ()),
        ("#At 2 claws/1 bite, Dam 1d3 claw, 1d8 bite", CLAWS_AND_BITE, ()),
        ("Att [2 × claws (1d3), 1 × bite (1d8)] or breath", CLAWS_AND_BITE, ("or breath",)),
        ("Att claws x2 1d3 and bite +4 1d8, hates fire", CLAWS_AND_BITE, ("+4", "hates fire")),
        ("Att sting (1d4, save or die)", [("sting", 1, "1d4", "save or die")], ()),
        ("Att touch (1d6 + 1 level)", [("touch", 1, "1d6", "1 level")], ()),
        ("Att club 1d6 + 1", [("club", 1, "1d6+1", "")], ()),
        ("Att peck (1hp)", [("peck", 1, "1", "")], ()),
        ("Att gaze (petrify)", [("gaze", 1, None, "petrify")], ()),
        ("#AT 1; D by weapon", [("attack", 1, None, "")], ()),
        ("#AT 4; D 2-5 (x4)", [("attack", 4, "1d4+1", "")], ()),
        ("#AT 3; D 1-4/1-6", [("attack", 3, None, "")], ("D 1-4/1-6",)),
        ("Att 2 claws/bite (1d3/1d3/1d8)", CLAWS_AND_BITE, ()),
        ("Att 2 claws (1d3) + bite (1d8), 14 hp", CLAWS_AND_BITE, ("14 hp",)),
        ("Att 1, Dmg 1d6, poison", [("attack", 1, "1d6", "poison")], ()),
        ("Att axe 1d8 (+1 to hit)", [("axe", 1, "1d8", "+1 to hit")], ()),
        ("Att none", [], ()),
    ],
)
def test_attacks(text, expected, unread):
    line = read_stat_line(f"HD 2; {text}")
    assert (attacks(line), line.unread) == (expected, unread)


@given(st.integers(0, 30), st.integers(1, 60))
def test_a_range_becomes_dice_with_the_same_ends(low, span):
    (attack,) = read_stat_line(f"HD 1; D {low}-{low + span}").attacks
    count, sides, bonus = map(int, re.findall(r"-?\d+", attack.damage + "+0")[:3])
    assert (count + bonus, count * sides + bonus) == (low, low + span)


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("AC 5", "HD: .*no Hit Dice"),
        ("HD 2, HD 3", "HD: given twice"),
        ("HD 101", "HD: .*0 to 100"),
        ("HD -1", "HD: .*0 to 100"),
        *[(f"HD {hd}", "HD: .*range") for hd in ("8-12", "6 to 8", "6, 7 or 8", "3/5")],
        *[(f"HD {hd}", "HD: .*not a number") for hd in ("many", "2.5", "1½", "45 hp", "4+")],
        *[(f"HD 1, Att bite {d}", "Damage: ") for d in ("1d0", "(2d)", "2d", "8-2", "1d6x10")],
        ("HD 1, Att 11 claws 1d4, 10 bites 1d6", "Attacks: .*at most 20"),
        *[(f"HD 1; #AT {count}", "Attacks: .*Pick one") for count in ("1-6", "3/2", "1d4; D 1d6")],
    ],
)
def test_a_bad_line_is_refused_with_the_field_and_the_cause(text, detail):
    with pytest.raises(Refused, match=detail) as refusal:
        read_stat_line(text)
    assert refusal.value.code == "malformed"


def test_long_text_is_kept_whole_up_to_the_limit():
    assert "".join(read_stat_line("HD 1; " + "z" * 3994).unread) == "z" * 3994
    with pytest.raises(Refused) as refusal:
        read_stat_line("HD 1; " + "z" * 3995)
    assert refusal.value.code == "over_limit"


TOKENS = re.split(
    "_",
    "HD _AC _Att _; D _; SA _ML _Name:_1_2_0_12_d_1d6_2-8_-_+_/_(_)_[_]_, _; _\n_ _ x_ or _claw_½_²"
    "_٣_İ_\x1b_:_.",
)
PASTES = st.lists(st.sampled_from([*TOKENS, "9" * 320, "z" * 320]), max_size=12).map("".join)


@settings(max_examples=600, derandomize=True)
@given(st.sampled_from(["", "HD 2; ", "HD 2; Att ", "HD 2; Att 2; D "]), PASTES | st.text())
def test_any_text_is_read_or_refused(opening, text):
    try:
        line = read_stat_line(opening + text)
    except Refused as refusal:
        assert refusal.code in ("malformed", "over_limit")
        return
    names = [line.name, *(attack.name for attack in line.attacks)]
    rows = [*line.read, *line.unread, *line.specials, *(attack.rider for attack in line.attacks)]
    assert max(map(len, names)) <= 100 and max(map(len, rows)) <= 300
    assert "Cc" not in map(unicodedata.category, "".join(names + rows))
    assert "".join(line.read + line.unread).count("z") >= text.count("z")
    assert all(len(parse(attack.damage)) == 1 for attack in line.attacks if attack.damage)
