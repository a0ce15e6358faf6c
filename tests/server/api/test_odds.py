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
