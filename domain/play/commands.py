"""The commands that a ruleset starts from."""

from domain.engine.command import Command
from domain.play.campaign import AddMember, SetOption
from domain.play.chapters import (
    AdvanceTime,
    CloseAdventure,
    CloseSession,
    OpenAdventure,
    OpenSession,
)
from domain.play.characters import Retire
from domain.play.choosing import Choose
from domain.play.conditions import EndCondition
from domain.play.damage import DealDamage
from domain.play.fights import EndFight, EndPhase, Flee, Pass, StartFight, Surrender
from domain.play.items import DropItem, GiveItem
from domain.play.posts import RecordRuling, WritePost
from domain.play.rolls import RollDice

SHARED: tuple[type[Command], ...] = (
    Choose,
    Pass,
    Flee,
    Surrender,
    WritePost,
    RollDice,
    GiveItem,
    DropItem,
    Retire,
    StartFight,
    EndPhase,
    EndFight,
    DealDamage,
    EndCondition,
    RecordRuling,
    AdvanceTime,
    OpenSession,
    CloseSession,
    OpenAdventure,
    CloseAdventure,
    SetOption,
    AddMember,
)
