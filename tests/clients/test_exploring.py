"""The manual's tables, and a wandering monster from the clock to a fight."""

import re

from tests.clients.test_docs import blocks


def test_the_manuals_tables_are_attached_rolled_and_fought(gil, tmp_path):
    (tables,) = (text for _, text in blocks("exploring.md") if text.startswith("[[table]]"))
    (tmp_path / "tables.toml").write_text(tables.replace("6: A cold draught", "6: Two goblins"))
    gil.run("define", str(tmp_path / "tables.toml"))
    gil.run("do", "create Wren race=human occupation=rogue culture=barbarian code=Share")
    gil.run("do", "attach Wandering monsters 6-in-6 every second turn, in secret")
    gil.run("do", "march Wren")
    party = gil.run("party")
    assert "Marching order: Wren" in party and "6-in-6 every 2 turns" in party
    told = gil.run("do", "explore 6")
    assert "spends 2 turns" in told
    assert "fight” begins" in gil.run("do", re.search(r"fight entry=\d+", told)[0])
