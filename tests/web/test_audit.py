import hmac
import json
import re
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
import rfc8785
from msgspec.structs import asdict
from playwright.async_api import expect

from hardtack_rules.testing import Game
from tests.corpus.test_logs import lines_of
from tests.support import forgery
from tests.support.chromium import insecure
from tests.support.public_forgeries import FORGERIES, forged, played
from tests.support.server import Seat, as_host, events
from tests.web.support import assert_accessible, assert_clean, open_page

ROOT = Path(__file__).parents[2]
VECTORS = json.loads((ROOT / "docs/test-vectors.json").read_text())
SOUND = "The chain and the dice are sound"


@pytest.fixture
async def page(browser, referee):
    """Over plain HTTP, where the browser offers no hashing."""
    page = await open_page(browser, insecure(referee.link))
    assert await page.evaluate("!isSecureContext && !crypto.subtle")
    await page.get_by_role("link", name="Audit", exact=True).click()
    await expect(page.get_by_role("heading", name=SOUND)).to_be_visible()
    return page


def lines(log):
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in log)


async def audited(page, text, kept=(), piece=97):
    """The text comes in pieces that split characters and lines."""
    return await page.evaluate(
        """async ([text, kept, piece]) => {
          const { Audit } = await import("./app/js/audit/run.js");
          const bytes = new TextEncoder().encode(text);
          const start = (stream) => {
            for (let at = 0; at < bytes.length; at += piece) {
              stream.enqueue(bytes.slice(at, at + piece));
            }
            stream.close();
          };
          const audit = new Audit(kept);
          await audit.read(new ReadableStream({ start }));
          return { ...audit.verifier, problem: audit.problem };
        }""",
        [text, list(kept), piece],
    )


def rechained(log):
    """As a forger would."""
    previous = "0" * 64
    for entry in log:
        sealed = [
            {"type": "sealed", "digest": sha256(rfc8785.dumps(event)).hexdigest()}
            if "audience" in event
            else event
            for event in entry["events"]
        ]
        body = {key: value for key, value in entry.items() if key != "hash"} | {"events": sealed}
        previous = entry["hash"] = sha256(previous.encode() + rfc8785.dumps(body)).hexdigest()
    return log


def altered(seq, type, **fields):
    log = deepcopy(VECTORS["logs"]["referee"])
    events(log[seq - 1], type)[0].update(fields)
    return log


def without(seq, type):
    log = deepcopy(VECTORS["logs"]["referee"])
    log[seq - 1]["events"].remove(events(log[seq - 1], type)[0])
    return log


async def test_the_browser_agrees_with_the_test_vectors(page):
    found = await page.evaluate(
        """async (text) => {
          const { canonical, digestOf, draw, hashSeed, wordsFrom } =
            await import("./app/js/audit/hashing.js");
          const vectors = JSON.parse(text);
          const faces = async (words, sizes) => {
            const drawn = [];
            for (const sides of sizes) drawn.push((await draw(words, sides)).face);
            return drawn;
          };
          for (const each of vectors.canonical) each.found = [canonical(each.value)];
          for (const each of vectors.sealing) each.found = [await digestOf(each.event)];
          for (const each of vectors.faces) {
            each.found = await faces(each.words.values(), [each.sides]);
          }
          for (const each of vectors.seeds) each.found = [
            await hashSeed(each.covered),
            await hashSeed(each.open),
            await faces(wordsFrom(each.open, each.command_id), each.sides),
            await faces(wordsFrom(each.covered, each.command_id), each.sides),
          ];
          return vectors;
        }""",
        json.dumps(VECTORS),
    )
    for kind, keys in {
        "canonical": ["text"],
        "sealing": ["digest"],
        "faces": ["face"],
        "seeds": ["open", "commitment", "public_faces", "hidden_faces"],
    }.items():
        expected = [[each[key] for key in keys] for each in VECTORS[kind]]
        assert [each["found"] for each in found[kind]] == expected
    for reader, dice in {"referee": 5, "ann": 4, "bob": 3}.items():
        log = VECTORS["logs"][reader]
        as_saved = "\ufeff" + lines(log).replace("\n", "\r\n\r\n")
        report = await audited(page, as_saved, [VECTORS["head"]])
        assert (report["problem"], report["head"], report["dice"]) == (None, VECTORS["head"], dice)
        sealed = sum(len(events(entry, "sealed")) for entry in log)
        assert report["unverified"]["sealed_events"] == sealed


async def test_the_browser_finds_what_public_events_give_away(page):
    game = played()
    for name in FORGERIES:
        entries, seq, words = forged(game, name)
        problem = (await audited(page, lines(entries)))["problem"] or ""
        assert problem.startswith(f"Entry {seq}: ") and words in problem, name


async def test_the_browser_passes_released_logs_and_counts_as_the_server_does(page):
    for path in sorted(ROOT.glob("tests/corpus/format-1/logs/*/[of]*[d1].jsonl.xz")):
        game = Game.opened(lines_of(path))
        for reader in ("m1", "m2"):
            entries = forgery.export(game, reader)
            ours, theirs = (
                await audited(page, lines(entries), piece=2**16),
                forgery.audited(entries),
            )
            assert (ours["problem"], ours["rolls"]) == (None, theirs.rolls), path
            del ours["unverified"]["unread_totals"]
            assert ours["unverified"].items() <= asdict(theirs.unverified).items(), path


async def test_each_forgery_is_caught_at_its_entry(page):
    log, swapped = VECTORS["logs"]["referee"], [{"sides": 6, "faces": [6, 3, 2]}]
    reworded = altered(5, "post.written", text="Other words")
    forgeries = [
        (altered(4, "dice.rolled", total=18), 4, "its hash"),
        (reworded, 5, "its hash"),
        (log[:3] + log[4:], 4, "missing"),
        (log[:4] + log[3:], 5, "out of place"),
        (log[:5], 6, "this browser saw 7"),
        ([], 1, "empty"),
        ([*log[:2], None], 3, "well-formed"),
        (rechained(deepcopy(reworded)), 7, "rewritten"),
        *(
            (rechained(each), seq, problem)
            for each, seq, problem in [
                (altered(4, "dice.rolled", dice=swapped), 4, "shows 6, but its seed gives 3"),
                (altered(4, "dice.rolled", total=18), 4, "come to 12"),
                (altered(4, "dice.rolled", by_hand=True), 4, "did not allow"),
                (altered(4, "seed.opened", open="ab" * 32), 4, "committed to"),
                (altered(5, "seed.uncovered", covered="ab" * 32), 5, "hidden dice"),
                (altered(3, "seed.committed", member="m2"), 3, "swaps"),
                (altered(7, "roll.revealed", roll={"total": 100}), 7, "reveals"),
                (without(4, "seed.opened"), 4, "without opening"),
                (without(5, "seed.uncovered"), 5, "without uncovering"),
                (without(3, "seed.committed"), 3, "one commitment"),
                (without(4, "action"), 4, "no command"),
            ]
        ),
    ]
    for each, seq, problem in forgeries:
        found = (await audited(page, lines(each), [VECTORS["head"]]))["problem"]
        assert found.startswith(f"Entry {seq}: ")
        assert problem in found


async def test_the_logs_of_every_ruleset_are_sound(page):
    paths = sorted((ROOT / "tests/fixtures").rglob("*.jsonl"))
    assert paths
    for path in paths:
        assert (await audited(page, path.read_text()))["problem"] is None, path


async def test_a_rewritten_log_is_caught_by_the_head_that_was_kept(page, referee):
    await referee.send("post.write", text="The door is locked.")
    await page.reload()
    await expect(page.locator(".verdict")).to_contain_text("back to entry 1")
    log = await referee.log()
    events(log[1], "post.written")[0]["text"] = "The door is open."
    await page.route("**/export*", lambda route: route.fulfill(body=lines(rechained(log))))
    for _ in range(2):
        await page.reload()
        await expect(page.locator(".verdict")).to_contain_text("Entry 2: It is not the entry")
    await page.get_by_role("button", name="Forget what this browser saw").click()
    await page.get_by_role("button", name="Forget it for good").click()
    await expect(page.get_by_role("heading", name=SOUND)).to_be_visible()


async def test_a_changed_history_is_announced_until_it_is_forgotten(browser, http, server):
    referee = await Seat.found(http, server)
    ann = await referee.invite("Ann")
    _, backup = await as_host(http, server, "GET", f"backup?campaign={referee.campaign}")
    await ann.send("post.write", text="I take the crown.")
    page = await open_page(browser, ann.link)
    banner, evidence = page.locator(".rewritten"), page.locator(".evidence")
    crown = page.get_by_text("I take the crown.")
    await expect(crown).to_be_visible()

    async def come_back():
        await page.goto("about:blank")
        await page.goto(ann.link)
        await expect(page.get_by_label("Your post")).to_be_visible()

    await page.goto("about:blank")
    await referee.send("game.rewind", to=2)
    await come_back()
    await page.wait_for_function("JSON.stringify(localStorage).includes('isFoundAgain')")
    await expect(banner).to_have_count(0)

    status, _ = await as_host(http, server, "POST", "restores?replace=true", backup)
    assert status == 201
    await expect(banner).to_contain_text("the campaign was restored")
    await expect(page.get_by_role("log")).to_contain_text("Ann joins")
    await expect(crown).to_have_count(0)
    await page.goto("about:blank")
    for number in range(3):
        await ann.send("post.write", text=f"Another past, part {number}")
    for _ in range(2):
        await come_back()
        await expect(banner).to_contain_text("Entry 4 is not as this browser saw it")
        await expect(banner).to_contain_text("the campaign was restored")
    await assert_accessible(page)

    await banner.get_by_role("link").click()
    await expect(evidence).to_contain_text("the host's own word")
    await page.get_by_role("button", name="Forget what this browser saw").click()
    await expect(page.get_by_role("dialog")).to_contain_text("cannot be brought back")
    async with page.expect_download() as saved:
        await page.get_by_role("button", name="Save a copy").click()
    assert "\n4:" in (await (await saved.value).path()).read_text()
    await page.get_by_role("button", name="Keep it").click()
    await expect(evidence).to_be_visible()
    await page.get_by_role("button", name="Forget what this browser saw").click()
    await page.get_by_role("button", name="Forget it for good").click()
    await expect(page.get_by_role("heading", name=SOUND)).to_be_visible()
    await come_back()
    await expect(banner).to_have_count(0)

    # As the first release kept them. The log has no note of a restore before this one.
    key = f"hardtack:heads:{ann.campaign}"
    heads = json.dumps([{"seq": 2, "hash": "ab" * 32}, {"seq": 1, "hash": "cd" * 32}])
    await page.evaluate("([key, heads]) => localStorage.setItem(key, heads)", [key, heads])
    await come_back()
    await banner.get_by_role("link").click()
    await expect(evidence).to_contain_text("has found none")
    assert_clean(page)


async def test_a_proof_owns_to_each_roll_and_follows_the_log(browser, http, server):
    referee = await Seat.found(http, server, options={"table_dice": True})
    ann = await referee.invite("Ann")
    hidden = await referee.send("dice.roll", expression="1d20", visibility="blind")
    page = await open_page(browser, ann.link)
    proof = page.locator(".proof")
    await page.get_by_role("link", name="Audit", exact=True).click()

    async def prove(entry):
        await page.get_by_label("Entry number").fill(f"#{entry['seq']}")
        await page.keyboard.press("Enter")
        await expect(proof).to_contain_text(f"See entry {entry['seq']} in")

    await prove(hidden)
    await expect(proof).to_contain_text("no roll that you may see")
    reveal = await referee.send("roll.reveal", entry=hidden["seq"])
    await expect(proof).to_contain_text(f"entry {reveal['seq']} revealed it")
    await expect(proof).not_to_contain_text("no roll")
    await expect(page.locator(".verdict")).to_contain_text(f"{reveal['seq']}:{reveal['hash']}")
    await expect(page.locator(".verdict")).to_contain_text("Revealed rolls: 1")

    thrown = await ann.send("dice.roll", expression="1d6", faces=[4])
    post = await ann.send("post.write", text="I leap [[1d6]]")
    for entry, words in [
        (reveal, "is revealed here"),
        (thrown, "Thrown by hand"),
        (await referee.send("roll.correct", entry=thrown["seq"], by=1, reason="luck"), "about"),
        (await ann.send("post.edit", post=post["seq"], text="I dive [[1d6]]"), "about"),
        (post, "drew the same faces"),
    ]:
        await prove(entry)
        await expect(proof).to_contain_text(words)
        await expect(page.get_by_role("heading", name=SOUND)).to_be_visible()
        assert not re.search(r"no (roll|die)", await proof.inner_text())
    await referee.send("game.rewind", to=thrown["seq"] - 1)
    await prove(thrown)
    await expect(proof).to_contain_text("A rewind has since undone it")
    assert_clean(page)


async def test_a_roll_shows_its_proof_and_luck_is_charted(page, referee):
    entry = await referee.send("dice.roll", expression="4d6kh3")
    await page.get_by_label("Entry number").fill(str(entry["seq"]))
    await page.get_by_role("button", name="Show its proof").click()
    faces = events(entry, "dice.rolled")[0]["dice"][0]["faces"]
    await expect(page.locator(".working ul b")).to_have_text([str(face) for face in faces])
    await expect(page.locator(".verdict")).to_contain_text("Rolls on trust: 1")
    await expect(page.locator(".verdict")).to_contain_text("Totals of intricate rolls: 1")
    await expect(page.locator(".luck .bar")).to_have_count(6)
    await assert_accessible(page)
    assert_clean(page)


async def test_the_pages_hashing_agrees_with_the_standard_librarys(page):
    data = Random(1).randbytes(70_000)
    lengths = [*range(300), 1023, 1024, 8191, 8192, 65_535, 65_536, 70_000]
    found = await page.evaluate(
        """async ([text, lengths]) => {
          const { hmac, sha256 } = await import("./app/js/audit/sha256.js");
          const data = Uint8Array.fromHex(text);
          return lengths.map((n) => [
            sha256(data.subarray(0, n)).toHex(),
            hmac(data.subarray(7, 7 + (n % 150)), data.subarray(0, n)).toHex(),
          ]);
        }""",
        [data.hex(), lengths],
    )
    assert found == [
        [
            sha256(data[:n]).hexdigest(),
            hmac.new(data[7 : 7 + n % 150], data[:n], sha256).hexdigest(),
        ]
        for n in lengths
    ]


async def test_a_roll_of_no_dice_needs_no_seed(page, referee):
    for text in ("[[0d6]]", "[[blind: 0d6]]", "[[d6]] [[blind: 0d6]]"):
        await referee.send("post.write", text=text)
    await page.reload()
    await expect(page.get_by_role("heading", name=SOUND)).to_be_visible()
