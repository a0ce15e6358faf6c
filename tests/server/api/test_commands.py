import asyncio
import json

from tests.support.server import Seat, command, events
from tests.support.verify import assert_chained, assert_fair


async def test_commands_at_one_head_are_all_accepted_once_each_however_often_sent(referee):
    seats = [referee, await referee.invite("Ann"), await referee.invite("Bob")]
    sends = [(seats[n % 3], command("dice.roll", expression="3d6")) for n in range(45)]
    answers = await asyncio.gather(
        *(seat.call("POST", "commands", json=body) for seat, body in sends * 3)
    )
    assert answers[:45] == answers[45:90] == answers[90:]
    assert sorted(entry["seq"] for _, entry in answers[:45]) == list(range(4, 49))
    log = await referee.log()
    assert_chained(log)
    assert (len(log), assert_fair(log)) == (48, 135)


async def test_a_resend_gets_its_first_entry_even_when_it_would_now_be_illegal(referee):
    body = command("session.open")
    first = await referee.call("POST", "commands", json=body)
    assert await referee.call("POST", "commands", json=body) == first
    status, problem = await referee.call("POST", "commands", json=body | {"title": "Other"})
    assert (status, problem["code"]) == (409, "id_reused")


async def test_an_id_belongs_to_its_member(referee):
    player, body = await referee.invite("Ann"), command("post.write", text="hi")
    seqs = [(await s.call("POST", "commands", json=body))[1]["seq"] for s in (referee, player)]
    assert seqs == [3, 4]


async def test_a_whisper_is_in_no_byte_that_a_third_member_receives(referee):
    ann, bob, cy = [await referee.invite(name) for name in ("Ann", "Bob", "Cy")]
    live = await cy.socket(narrate=True)
    entry = await ann.send("post.write", text="swordfish", to=[bob.member])
    await live.up_to(entry["seq"])
    received = [live.frames, (await cy.socket(narrate=True)).frames, await cy.log()]
    received += [await cy.get("entries", narrate=True)]
    received += [await cy.view(name) for name in ("campaign", "party", "waiting", "actions")]
    assert "swordfish" not in json.dumps(received)
    assert_chained(await cy.log())
    for confidant in (ann, bob, referee):
        assert b"swordfish" in await confidant.export()


async def test_text_is_kept_as_typed(referee):
    text = "D’Arcy Жук 🐀\u2028\x00\x1b[2J\r\n<b>"
    await referee.send("post.write", text=text)
    assert events((await referee.log())[-1], "post.written")[0]["text"] == text
    assert_chained(await referee.log())


async def test_a_referee_acts_as_a_member_and_the_log_says_so(referee):
    ann = await referee.invite("Ann")
    await referee.send("post.write", text="hi", as_=ann.member)
    entry = (await ann.log())[-1]
    assert entry["actor"] == referee.member
    assert events(entry, "member.represented")[0]["member"] == ann.member


async def test_table_dice_are_marked_and_must_fit(http, server):
    referee = await Seat.found(http, server, options={"table_dice": True})
    (roll,) = events(await referee.send("dice.roll", expression="2d6", faces=[6, 1]), "dice.rolled")
    assert (roll["total"], roll["by_hand"]) == (7, True)
    for faces in ([6], [6, 1, 1], [7, 1], [0, 1]):
        _, problem = await referee.attempt("dice.roll", expression="2d6", faces=faces)
        assert problem["code"] == "bad_faces"
    assert await referee.head() == 2


async def test_entries_page_both_ways(referee):
    for n in range(9):
        await referee.send("post.write", text=str(n))

    async def seqs(**query):
        return [entry["seq"] for entry in (await referee.get("entries", **query))["entries"]]

    assert await seqs(after=3, limit=2) == [4, 5]
    assert await seqs(before=11, limit=3) == [8, 9, 10]
    assert await seqs(before=3) == [1, 2]
    assert await seqs(after=10) == []
