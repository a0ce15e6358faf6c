"""Table talk and scenes at the command line."""


async def test_the_inbox_counts_the_threads_apart_and_each_is_read_by_itself(
    referee, machine, tmp_path
):
    ann = machine("ann")
    ann.run("join", (await referee.invite("Ann")).link)
    ann.run("ooc", "Hello all")
    await referee.send("scene.set", name="The crypt", members=["Ann"])
    await referee.send("post.write", text="Bones rattle.", scene="crypt")
    await referee.send("post.write", text="Pizza?", voice="out_of_character")
    inbox = ann.run("inbox", "--peek")
    assert "4 new in the story · 1 new in table talk" in inbox
    assert inbox.index("Bones") < inbox.index("Table talk") < inbox.index("Pizza?")

    talk = ann.run("log", "--thread", "talk")
    assert ("Hello all" in talk, "Pizza?" in talk, "Bones" in talk) == (True, True, False)
    (news,) = ann.json("inbox")
    assert [news["threads"][each]["unread"] for each in ("story", "talk")] == [4, 0]

    export = tmp_path / "log.jsonl"
    export.write_bytes(await referee.export())
    scene = ann.run("transcript", str(export), "--scene", "crypt", "-o", "-")
    assert ("Bones" in scene, "Pizza" in scene) == (True, False)
