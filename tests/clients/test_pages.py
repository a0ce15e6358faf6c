from io import BytesIO

import pytest
from PIL import Image

import hardtack
from hardtack_cli.parse import page_files


@pytest.mark.parametrize(
    ("saved", "title", "text"),
    [
        ("# Café\r\n\r\nIt’s shut.\r\n".encode("utf-8-sig"), "Café", "It’s shut."),
        ("Café\n====\nIt’s shut.".encode("utf-16"), "Café", "It’s shut."),
        ("# Café\nIt’s shut.".encode("cp1252"), "Café", "It’s shut."),
        (b"---\ntitle: 1984\ntags: [a]\n---\n# Year\n", "1984", "# Year"),
        (b"---\nA rule\n---\n```\n# no\n```", "room 1", "---\nA rule\n---\n```\n# no\n```"),
        (b"", "room 1", ""),
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, saved, title, text):
    (path := tmp_path / "room 1.md").write_bytes(saved)
    file = page_files.read(path)
    assert (file.title, file.text) == (title, text)


def test_links_between_files_become_links_between_pages(tmp_path):
    (tmp_path / "old crypt.md").write_text("# The vampire")
    (tmp_path / "hall.md").write_text("# Hall (east)")
    kept = "`[a](old crypt.md)` [[1d6]] [web](https://example.org) [sighs]"
    links = '[a](old%20crypt.md#top) [[Old Crypt|a]] [a](<old crypt.md> "x") [a][1]'
    (path := tmp_path / "key.md").write_text(
        f"{kept} {links} [Hall (east)](hall.md)\n[1]: old%20crypt.md"
    )
    linked = page_files.Linker(tmp_path, lambda path: "p7").text(page_files.read(path), {})
    assert linked.strip() == kept + " [a](page:p7)" * 4 + " [Hall (east)](page:Hall %28east%29)"


async def test_a_referee_prepares_in_a_folder_and_hands_out_a_page(machine, referee, tmp_path):
    gil, ann = machine("gil"), await referee.invite("Ann")
    gil.run("join", referee.link)
    (folder := tmp_path / "dungeon").mkdir()
    Image.new("RGB", (8, 8)).save(folder / "map.png")
    (folder / "key.md").write_text("# Room key\n\nA trap. See [it](plan.md).")
    (map := folder / "plan.md").write_text("# Map\n\nNorth\n\n![Plan](map.png)\n\nSouth")
    assert gil.run("page", str(folder)).count("for the referees alone: new") == 2
    async with hardtack.connect(ann.link) as hers, hardtack.connect(referee.link) as his:
        past, text = hers.past(), (await his.past().page("Map"))["text"]
        key, plan = [await his.past().page(each) for each in ("Room key", "Map")]
        assert key["text"] == f"A trap. See [it](page:{plan['id']})."
        hash = text.partition("image:")[2][:64]
        with pytest.raises(hardtack.Refused):
            await hers.image(hash)
        assert [each async for each in past.search("north")] == []
        await his.send("page.share", page="Map")
        assert Image.open(BytesIO(await hers.image(hash))).size == (8, 8)
        assert len([each async for each in past.search("south")]) == 1
        await hers.send("page.write", title="Map", text=text.replace("South", "Swamp"))

        map.write_text(map.read_text().replace("North", "Hills"))
        outcomes = [each["outcome"] for each in gil.json("page", str(folder))["pages"]]
        assert outcomes == ["unchanged", "merged with another edit"]
        (page,) = (await hers.view("pages"))["pages"]
        assert page["text"] == text.replace("South", "Swamp").replace("North", "Hills")
        assert [e["author_name"] async for e in past.page_history("Map")][1] == "Ann"
        assert len([each async for each in past.page_history("Map")]) == 3
        assert [each async for each in past.search("south")] == []
        assert [hit.seq async for hit in past.search("swamp")] == [page["version"]]
        await past.transcript(told := tmp_path / "story.html", "html")
    assert "Swamp" in told.read_text() and "A trap" not in told.read_text()
