"""Logs that a released version wrote. If one fails, mend the code: the corpus never changes."""

import io
import json
import lzma
import re
from hashlib import sha256
from pathlib import Path

import pytest

from hardtack_rules.testing import Game, play
from projections.audit import audit
from projections.history.archive import Archive
from tests.corpus import differ
from tests.corpus.reading import checkpoint, lacks, without_others_scenes

HERE = Path(__file__).parent
FORMATS = sorted(HERE.glob("format-*"))
LOGS = sorted(HERE.glob("format-*/logs/*/*.jsonl.xz"))


def name_of(path):
    return str(path.relative_to(HERE))


def lines_of(path):
    return lzma.decompress(path.read_bytes()).split(b"\n")[:-1]


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_the_corpus_is_as_it_was_written(folder):
    listed = dict(line.split()[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
    files = (path for path in folder.rglob("*.*") if not path.name.startswith("."))
    found = {str(p.relative_to(folder)): sha256(p.read_bytes()).hexdigest() for p in files}
    assert found == listed


def audited(game, reader):
    export = b"\n".join(game.shown(reader, record.seq) for record in game.records)
    report = audit(Archive(io.BytesIO(export)))
    assert (report.problem, report.entries) == (None, game.state.seq)
    return report


@pytest.mark.parametrize("path", LOGS, ids=name_of)
def test_a_log_gives_the_same_sheets_and_waits_plays_on_and_passes_the_audit(path):
    lines, game = lines_of(path), Game.opened([])
    views = path.with_name(path.name.replace(".jsonl", ".views.json"))
    for expected in json.loads(lzma.decompress(views.read_bytes())):
        game.take(lines[game.state.seq : expected["seq"]])
        assert list(lacks(checkpoint(game), without_others_scenes(expected))) == []
    assert game.state.seq == len(lines)

    game.rekey()
    assert play(game, 0, moves=6)
    members = game.state.table.members.values()
    referee = next(each for each in members if each.is_referee)
    unverified = audited(game, referee.id).unverified
    assert (unverified.undecided, unverified.other_revision) == (0, differ.expected(path))
    if player := next((each for each in members if not each.is_referee), None):
        audited(game, player.id)


@pytest.mark.parametrize("ruleset", sorted({path.parent.name for path in LOGS}))
def test_every_step_that_was_ever_left_waiting_resumes_by_every_option(ruleset):
    resumed = set()
    for path in (each for each in LOGS if each.parent.name == ruleset):
        lines, game = lines_of(path), Game.opened([])
        for seq, line in enumerate(lines, 1):
            paused = line.partition(b'"paused":')[2].partition(b'"procedure.paused"')[0]
            if tags := set(re.findall(rb'"type":"([^"]+)"', paused)) - resumed:
                resumed |= tags
                game.take(lines[game.state.seq : seq])
                answer_every_way(game)
    assert resumed


def answer_every_way(game):
    referee = next(each.id for each in game.state.table.members.values() if each.is_referee)
    for choice in game.state.game.choices.open.values():
        purse = game.state.game.numbers(choice.question.who)
        for option in choice.question.options:
            if not option.spends or purse.get(option.spends, 0) > 0:
                other = game.copy()
                other.rekey()
                other.send("choice.make", by=referee, choice=choice.id, option=option.name)
                assert choice.id not in other.state.game.choices.open
