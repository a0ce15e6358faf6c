"""Spoilers, links and edits on the command line."""

ADDRESS = "https://example.org/wiki/" + "Mill_(building)_" * 8 + "Höhle"


def test_a_spoiler_is_covered_until_it_is_asked_for(gil):
    seq = gil.json("post", "It was ||the miller [[1d6]]||.")["seq"]
    for shown in (gil.run("log"), gil.run("search", "was")):
        assert "It was" in shown and "miller" not in shown and "[[" not in shown
    assert f"hardtack uncover {seq}" in gil.run("log")
    assert "on 1d6" not in gil.run("log")
    uncovered = gil.run("uncover", str(seq))
    assert "> It was ||the miller (1d6)||." in uncovered and "on 1d6" in uncovered


def test_the_log_shows_a_post_once_in_its_latest_wording(gil):
    seq = gil.json("post", "The west door opens.")["seq"]
    gil.run("edit", str(seq), "The east door opens.")
    log = gil.run("log")
    assert log.count("door opens") == 1 and "> The east door" in log and "(edited)" in log


def test_an_address_wider_than_the_terminal_is_not_broken(gil):
    assert ADDRESS in gil.terminal("post", f"See {ADDRESS} for more.").read()
