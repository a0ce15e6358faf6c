"""The odds of dice, and of fights."""

import click

from domain.dice.distribution import distribution
from domain.dice.notation import parse
from domain.text.refusal import Refused
from hardtack import Campaign, Error
from hardtack_cli.commands.subcommand import answer, seated, subcommand, text_of
from hardtack_cli.local.invocation import seat_option
from hardtack_cli.render import dice_odds


@subcommand
@click.argument("expression", nargs=-1)
@click.option("--against", metavar="MONSTERS", help="Play the party against these (referees).")
@click.option("--party", metavar="NAMES", help="Only these characters.")
@click.option("--started-by", metavar="SIDE", help="party (the default) or foes.")
@click.option("--ground", metavar="TAGS", help="Such as sunlight.")
@click.option("--fights", type=click.IntRange(1, 1_000_000), help="By default 10,000.")
@seat_option
def odds(expression: tuple[str, ...], fights: int | None, **encounter: str | None) -> None:
    """Dice are worked out exactly, with no server. A fight is played many times on the server,
    with scratch dice, and nothing is written.

    \b
    hardtack odds '4d6kh3>=15'
    hardtack odds --against '4 goblins, elite orc' --party 'Mara, Tam'
    """
    monsters = encounter.pop("against")
    if monsters and not expression:
        _fight(monsters=monsters, fights=fights or 10_000, setting=encounter)
    elif expression and not (monsters or fights or any(encounter.values())):
        _dice(text_of(expression))
    else:
        raise click.UsageError("Give either dice alone, or --against 'MONSTERS' in quotes.")


def _dice(text: str) -> None:
    try:
        rolls = {each.reading: each for each in parse(text)}.values()
        found = [(each, distribution(each)) for each in rolls]
    except Refused as refusal:
        raise Error(refusal.code, refusal.detail) from None
    pictures = (picture for pair in found for picture in dice_odds.drawn(*pair))
    answer({"rolls": [dice_odds.as_json(*pair) for pair in found]}, *pictures)


@seated
async def _fight(
    campaign: Campaign, monsters: str, fights: int, setting: dict[str, str | None]
) -> None:
    from hardtack_cli.render import fight_odds

    total = await fight_odds.gathered(
        lambda wanted: campaign.odds(monsters, fights=wanted, **setting), fights
    )
    answer(fight_odds.as_json(total), *fight_odds.drawn(total, monsters))
