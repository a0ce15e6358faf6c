from domain.model.creature import Creature
from domain.model.party import Party
from domain.model.state import Game, State
from domain.model.table import SERVER, Table
from projections.exports.transcripts.health import MAX_POINTS, Health


def test_a_long_chart_is_thinned_but_keeps_its_extremes():
    health = Health(SERVER)
    for seq in range(1, 5001):
        hp = {777: -3, 1234: 20}.get(seq, 5 + seq % 3)
        mara = Creature("c", "Mara", "character", numbers={"hp": hp})
        health.add(State(seq, table=Table(ruleset="freeform"), game=Game(Party({"c": mara}))))
    (plot,) = health.plots()
    assert (plot.low, plot.high, plot.value) == (-3, 20, 7)
    assert plot.line.count("V") <= MAX_POINTS
