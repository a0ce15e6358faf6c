import pytest

from tests.support.server import HOST_KEY, Seat, command

HERO = {"name": "Mara", "culture": "barbarian", "occupation": "rogue", "code": "x"}


@pytest.mark.parametrize(
    ("body", "status", "code", "says"),
    [
        ([], 400, "malformed", "object"),
        ({"type": "dice.roll", "expression": "d6"}, 400, "malformed", "“ID”"),
        (command("dice.rol"), 400, "unknown_command", "dice.roll"),
        (command("dice.roll"), 400, "malformed", "“Expression”"),
        (command("dice.roll", expression="d6", bonus=2), 400, "malformed", "“Bonus”"),
        (command("dice.roll", expression=6), 400, "malformed", "“Expression”"),
        (command("dice.roll", expression="d6", visibility="x"), 400, "malformed", "blind"),
        (command("dice.roll", expression="1d20+"), 422, "bad_dice", "+"),
        (command("dice.roll", expression="d6", faces=[6]), 422, "bad_faces", "table dice"),
        (command("post.write", text=" \n"), 400, "malformed", "needs some words"),
        (command("post.write", text="x" * 64_001), 413, "over_limit", "64,000"),
        (command("post.write", text="hi", to=["m99"]), 404, "not_found", "m99"),
        (command("post.write", text="hi", as_="m1"), 403, "forbidden", "referee"),
        (command("session.open"), 403, "forbidden", "referee"),
        (command("combat.attack", target="orc"), 409, "illegal", "no living character"),
        (command("character.create", **HERO | {"name": "a\nb"}), 400, "malformed", "“Name”"),
        (command("choice.make", option="keep"), 409, "illegal", "No choice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_command_gets_a_code_and_a_reason_and_appends_nothing(
    referee, body, status, code, says
):
    player = await referee.invite("Ann")
    socket = await player.socket()
    got, problem = await player.call("POST", "commands", json=body)
    assert (got, problem["status"], problem["code"]) == (status, status, code)
    assert says in problem["detail"]
    await socket.say("command", command=body)
    assert (await socket.receive())["code"] == code
    assert await referee.head() == 2


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"{", "malformed"),
        (b"\xff", "malformed"),
        (b'{"id":"a","type":"post.write","text":"\\ud800"}', "malformed"),
        (b"[" * 100_000, "over_limit"),
        (b" " * 1_048_577, "over_limit"),
    ],
    ids=["torn", "not utf-8", "lone surrogate", "deep", "huge"],
)
async def test_a_body_that_is_not_json_is_a_problem_document(referee, data, code):
    async def stream():
        yield data

    async with referee.request("POST", "commands", data=stream()) as response:
        assert response.content_type == "application/problem+json"
        assert (await response.json())["code"] == code


async def test_a_token_opens_only_its_own_campaign(http, server, referee):
    other = await Seat.found(http, server)
    for campaign, token in [
        (referee.campaign, other.token),
        (referee.campaign, HOST_KEY),
        ("nowhere", referee.token),
    ]:
        stranger = Seat(http, server.url, campaign, "m1", token)
        for status, problem in [
            await stranger.attempt("post.write", text="hi"),
            await stranger.call("GET", "entries"),
            await stranger.call("GET", "export"),
        ]:
            assert (status, problem["code"]) == (401, "unauthorized")
        assert (await (await stranger.dial()).receive())["code"] == "unauthorized"
    assert await referee.head() == 1


async def test_only_the_host_founds_and_only_a_referee_invites(http, server, referee):
    headers = {"Authorization": f"Bearer {referee.token}"}
    async with http.post(f"{server.url}/v1/campaigns", json={}, headers=headers) as response:
        assert response.status == 401
    player, watcher = await referee.invite("Ann"), await referee.invite("Eve", "spectator")
    assert (await player.call("POST", "members", json={"name": "X"}))[0] == 403
    assert (await watcher.attempt("post.write", text="hi"))[0] == 403


@pytest.mark.parametrize(
    ("charter", "says"),
    [
        ({"ruleset": "chess"}, "desperate"),
        ({"ruleset": "desperate", "options": {"luck": "on"}}, "table dice"),
        ({"ruleset": "desperate", "options": {"favour_stacking": "x"}}, "stack or single"),
    ],
)
async def test_a_bad_charter_names_what_would_do(http, server, charter, says):
    async with http.post(
        f"{server.url}/v1/campaigns",
        json={"name": "X", **charter},
        headers={"Authorization": f"Bearer {HOST_KEY}"},
    ) as response:
        assert 400 <= response.status < 500
        assert says in (await response.json())["detail"]


@pytest.mark.parametrize(
    "path", ["views/nope", "views/party?at=9", "views/party?at=x", "entries?after=-1", "nope"]
)
async def test_a_bad_read_is_refused(referee, path):
    status, problem = await referee.call("GET", path)
    assert (status, problem["code"]) in [(400, "malformed"), (404, "not_found")]


async def test_a_bad_frame_leaves_the_socket_working(referee):
    socket = await referee.socket()
    for text in ["{", "[]", '{"op":"dance"}', '{"op":"command"}']:
        await socket.ws.send_str(text)
        assert (await socket.receive())["code"] == "malformed"
    assert (await socket.send("post.write", text="still here"))["seq"] == 2
