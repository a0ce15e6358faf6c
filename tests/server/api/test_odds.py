import json


async def test_odds_write_nothing_and_are_the_referees_alone(referee):
    player = await referee.invite("Ann")
    await player.send("character.create", name="Osk", race="dwarf", culture="barbarian", code="x")
    odds = await referee.get("odds", monsters="2 goblins, elite orc", fights=200)
    played = sum(odds[each]["count"] for each in ("wins", "losses", "stalemates"))
    # On a busy machine, the time for odds runs out and fewer fights are played.
    assert 0 < played == odds["fights"] <= 200
    assert odds["characters"][0]["dies"]["count"] == odds["losses"]["count"] > 0
    assert await referee.head() == 3
    assert (await player.call("GET", "odds?monsters=orc"))[1]["code"] == "forbidden"
    assert (await referee.call("GET", "odds?monsters=grue"))[1]["code"] == "not_found"


async def test_odds_take_the_very_command_that_starts_the_fight(referee):
    player = await referee.invite("Ann")
    await player.send("character.create", name="Osk", race="dwarf", culture="barbarian", code="x")
    await referee.send("monsters.add", monsters=["specter"])
    start = {"id": "k", "type": "fight.start", "foes": ["Specter"], "started_by": "foes"}
    for query in ({"command": json.dumps(start)}, {"monsters": "goblin", "foes": "specter"}):
        assert (await referee.get("odds", **query, fights=20))["wins"]["count"] == 0
    for query in (
        {},
        {"command": "{"},
        {"command": "[]"},
        {"command": '{"type": "session.open"}'},
        {"command": json.dumps(start), "foes": "specter"},
    ):
        assert (await referee.call("GET", "odds", params=query))[1]["code"] == "malformed"
