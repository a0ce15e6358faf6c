"""A failure as one line and an exit code."""

import json

import click

import hardtack
from hardtack_cli.local.terminal import note

REFUSED, USAGE, UNREACHABLE, UNTRUSTED = 1, 2, 3, 4


def report(error: Exception, *, as_json: bool) -> int:
    status, code, detail = explained(error)
    if as_json:
        click.echo(json.dumps({"code": code, "detail": detail}), err=True)
    else:
        note(f"hardtack: {detail}", "red")
    return status


def explained(error: Exception) -> tuple[int, str, str]:
    match error:
        case hardtack.Unreachable():
            return UNREACHABLE, error.code, error.detail
        case hardtack.HistoryChanged() | hardtack.BrokenChain() | hardtack.UnfairEntry():
            return UNTRUSTED, error.code, error.detail
        case hardtack.BadLink():
            return USAGE, error.code, error.detail
        case hardtack.Error():
            return REFUSED, error.code, error.detail
        case click.FileError():
            return USAGE, "unreadable", f"{error.ui_filename}: {error.message}"
        case click.UsageError():
            hint = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
            return USAGE, "usage", " ".join(error.format_message().split()) + hint
        case UnicodeError():
            return USAGE, "usage", "The text is not UTF-8."
        case OSError():
            return REFUSED, "file", str(error)
        case _:
            raise error
