"""The peers that run in process. It prints one run of each as JSON."""

import json
import random
import time
from pathlib import Path
from timeit import timeit

import d20
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

TABLE = Path(__file__).with_name("table.json").read_text()


class Table(Aggregate):
    def __init__(self):
        self.state = json.loads(TABLE)

    def attack(self, seat, target):
        monster = self.state["monsters"][target]
        to_hit, damage, hp = random.randint(1, 6), random.randint(1, 6), monster["hp"]
        if to_hit > monster["armor"]:
            hp = hp - damage if hp > damage else monster["maxHp"]
        self.declare(seat, target)
        self.roll(to_hit, damage)
        self.change_hp(target, hp)

    @event("Declared")
    def declare(self, seat, target):
        pass

    @event("Rolled")
    def roll(self, to_hit, damage):
        pass

    @event("HpChanged")
    def change_hp(self, target, hp):
        self.state["monsters"][target]["hp"] = hp


app, table = Application(), Table()
for n in range(33_334):
    table.attack(n % 5, n % 6)
app.save(table)
began = time.perf_counter()
rebuilt = app.repository.get(table.id)
took = time.perf_counter() - began
assert rebuilt.state == table.state
# Allowing comments is the public way round d20's parse cache.
rolling = timeit(lambda: d20.roll("4d6kh3", allow_comments=True).total, number=10_000)
print(json.dumps({"events_per_s": rebuilt.version / took, "rolls_per_s": 10_000 / rolling}))
