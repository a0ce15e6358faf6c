"""`hardtack help`, for a subcommand or for one of the game's verbs."""

import click


@click.command("help")
@click.argument("topic", nargs=-1)
@click.pass_context
def help(ctx: click.Context, topic: tuple[str, ...]) -> None:
    """For example: `hardtack help webhook add`, `hardtack help attack`."""
    root = ctx.find_root()
    program = root.command
    assert isinstance(program, click.Group)
    is_verb = topic and topic[0] not in program.list_commands(root)
    words = ["do", *topic] if is_verb else [*topic]
    if not words:
        click.echo(root.get_help())
        return
    name, command, rest = program.resolve_command(root, [*words, "--help"])
    assert command is not None
    with command.make_context(name, rest, parent=root) as asked:
        command.invoke(asked)
