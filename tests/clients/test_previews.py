"""Previews, from the command line."""


def test_a_rewind_is_previewed_and_held_to_its_preview(gil):
    seq = gil.json("do", "create Mara race=dwarf culture=barbarian code=Pay")["seq"]
    shown = gil.attempt("do", "--preview", "rewind 1").stdout
    assert "Mara is removed from the game" in shown
    assert f"The latest entry is {seq}." in shown
    gil.run("roll", "1d6")
    assert "moved on" in gil.attempt("do", f"rewind 1 latest={seq}").stderr
