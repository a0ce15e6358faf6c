"""The cookie that holds a page's seats, what a token says of itself, and QR codes."""

import aiohttp
import pytest

from server.api.seat_cookie import HEADER, MAX_SEATS, NAME
from server.api.seats import MAX_LINK
from tests.support.server import Seat

OWN = {HEADER: "1"}


@pytest.fixture
async def browser_like(server):
    async with aiohttp.ClientSession(server.url, cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield lambda method, **options: session.request(method, "/v1/browser/80/seats", **options)


def kept(seat):
    return {"campaign": seat.campaign, "member": seat.member, "token": seat.token}


async def test_the_cookie_gives_back_its_seats_and_opens_nothing(browser_like, http, referee):
    seats = [kept(referee) | {"member": f"m{n}", "read_only": n == 7} for n in range(MAX_SEATS)]
    written = await browser_like("PUT", headers=OWN, json={"seats": seats})
    cookie, *attributes = written.headers["Set-Cookie"].split("; ")
    assert attributes == ["Max-Age=34560000", "HttpOnly", "SameSite=Strict"]
    assert sum(len(name) + len(value) + 4 for name, value in written.raw_headers) < 4000
    read = await browser_like("GET", headers=OWN | {"Cookie": f"other=1; {cookie}"})
    assert await read.json() == {"seats": seats}
    assert "Access-Control-Allow-Credentials" not in read.headers

    url = f"{referee.url}/v1/campaigns/{referee.campaign}/seat"
    assert (await http.get(url, headers=OWN | {"Cookie": cookie})).status == 401
    spoilt = await browser_like("GET", headers=OWN | {"Cookie": f"{NAME}=a:b|::|%%"})
    assert await spoilt.json() == {"seats": []}
    for bad in ([kept(referee) | {"token": "x; Domain=example.org"}], [*seats, kept(referee)]):
        refused = await browser_like("PUT", headers=OWN, json={"seats": bad})
        assert refused.status >= 400 and "Set-Cookie" not in refused.headers

    secure = OWN | {"Origin": "https://example.org", "Sec-Fetch-Site": "same-origin"}
    cleared = await browser_like("PUT", headers=secure, json={"seats": []})
    assert {"Max-Age=0", "Secure"} <= {*cleared.headers["Set-Cookie"].split("; ")}


async def test_only_the_servers_own_page_is_answered(browser_like, server):
    for headers, is_own in (
        (OWN | {"Origin": server.url}, True),
        (OWN | {"Origin": "http://table.lan", "X-Forwarded-Host": "table.lan"}, True),
        ({"Origin": server.url, "Sec-Fetch-Site": "same-origin"}, False),
        (OWN | {"Sec-Fetch-Site": "same-site"}, False),
        (OWN | {"Sec-Fetch-Site": "cross-site"}, False),
        (OWN | {"Origin": "http://127.0.0.1:1"}, False),
        (OWN | {"Origin": "null"}, False),
    ):
        for method, body in (("GET", None), ("PUT", {"seats": []})):
            answer = await browser_like(method, headers=headers, json=body)
            assert answer.ok if is_own else answer.status == 403, (method, headers)
    preflight = await browser_like("OPTIONS")
    assert HEADER not in preflight.headers["Access-Control-Allow-Headers"]


async def test_a_token_says_whether_it_can_only_read(http, server, referee):
    ann = await referee.invite("Ann")
    token = (await ann.call("POST", "read-only-tokens"))[1]["token"]
    own = await ann.get("seat")
    assert (own["name"], own["role"], own["read_only"]) == ("Ann", "player", False)
    reader = Seat(http, server.url, ann.campaign, ann.member, token)
    assert await reader.get("seat") == own | {"read_only": True}


async def test_a_link_is_drawn_and_not_logged(server, referee):
    for link in (referee.link, "🐀" * (MAX_LINK // 4)):
        async with referee.request("POST", "qr-codes", json={"link": link}) as answer:
            assert (await answer.read()).startswith(b"\x89PNG")
            assert answer.headers["Cache-Control"] == "no-store"
    _, refusal = await referee.call("POST", "qr-codes", json={"link": "x" * (MAX_LINK + 1)})
    assert refusal["code"] == "over_limit"
    assert referee.token not in server.log
