"""Whose export a file is. It does not say, but what is sealed in it and what is not does."""

from domain.model.table import Member, Table
from domain.text.words import listed
from projections.history.archive import Archive

_MAX_NAMED = 3
_OUTSIDER = Member("", "", "spectator")


def holder_of(archive: Archive, now: Table) -> Member:
    """Where several members would have been given the same file, the name covers them all."""
    players = able = [each for each in now.everyone.values() if not each.is_referee]
    has_seals = has_secrets = False
    for record in archive.records(archive.after):
        has_seals = has_seals or b'"type":"sealed"' in record.data
        if record.shown_to(_OUTSIDER, now) != record.data:
            has_secrets = True
            able = [each for each in able if record.shown_to(each, now) == record.data]
            if not able:
                break
    if not has_secrets:
        return Member(
            "", players[0].name if has_seals and len(players) == 1 else "everyone", "player"
        )
    if not able:
        referees = [each.name for each in now.members.values() if each.is_referee]
        return Member("", referees[0] if len(referees) == 1 else "a referee", "referee")
    names = [each.name for each in able] if len(able) <= _MAX_NAMED else ["some of the players"]
    return Member("", listed(names if has_seals else [*names, "a referee"]), "player")
