"""The party and the fight in a few lines, for the foot of a forum post."""

from domain.aggregates.creature import Creature
from domain.engine.scene import Scene
from domain.play.rounds import combatants
from projections.markup import Markup
from projections.sheets import sheet
from projections.times import local_time
from projections.waiting import waits


def status_block(scene: Scene, markup: Markup) -> str:
    game, blocks = scene.game, []

    def section(title: str, lines: list[str]) -> None:
        if lines:
            blocks.append(f"{markup.bold.format(markup.plain(title))}\n{markup.bullets(lines)}")

    def line(creature: Creature) -> str:
        shown = sheet(scene, game, creature)
        parts = [
            f"{stat.label} {stat.value}" + (f"/{stat.max}" if stat.max is not None else "")
            for stat in shown.stats
            if stat.max is not None or stat.name in scene.rules.purse or not scene.rules.labels
        ]
        parts += [each.name for each in shown.conditions]
        details = ", ".join(parts) if creature.alive else creature.status
        name = markup.bold.format(markup.plain(creature.name.strip()))
        return f"{name}: {markup.plain(details)}" if details else name

    section(f"{scene.table.name}, day {game.calendar.day}", [line(each) for each in scene.party()])
    for fight in game.combat.fights.values():
        others = (each for each in combatants(game, fight) if each.kind == "monster")
        section(f"{fight.name}, {scene.rules.round_name} {fight.round}", [line(c) for c in others])
    zone = scene.table.deadlines.pace.zone
    pending = (w.text + (f" Due {local_time(w.due, zone)}." if w.due else "") for w in waits(scene))
    section("Waiting", [markup.plain(each) for each in pending])
    return "\n\n".join(blocks)
