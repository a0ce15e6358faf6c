"""Members and lurkers on the command line, and so in the library."""


def test_seats_follow_a_rename_and_a_lurker_keeps_their_own(gil):
    gil.run("join", gil.run("publish").strip())
    gil.run("--seat", "Gil", "rename", "Gil", "Gillian")
    assert [each["name"] for each in gil.json("campaigns")] == ["Gillian", "A lurker"]
    assert "Published" in gil.run("members")
    gil.run("--seat", "Gillian", "unpublish")
    assert "has been withdrawn" in gil.attempt("party").stderr
