"""The commands and traits that a ruleset starts from."""

from domain.by_post import calls, deadlines, deputies, orders, posts, recap, rewind, turnover
from domain.engine.command import Command
from domain.gear.items import DropItem, GiveItem, GrantItem, PoolItem, TakeItem, UseItem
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
from domain.play.effects import Inflicts
from domain.play.fights import EndFight, EndPhase, Flee, Pass, StartFight, Surrender
from domain.play.reveals import RevealRolls
from domain.play.rolls import RollDice
from domain.play.switching import SetModules
from domain.referee import content, corrections, damage, overrides, secrets, stage, tables
from domain.referee.rulings import RecordRuling
from domain.trait import Trait
from domain.traits import afflictions, defences, general, holds, undeath

SHARED: tuple[type[Command], ...] = (
    Choose,
    Pass,
    Flee,
    Surrender,
    orders.Declare,
    orders.Withdraw,
    orders.SetOrders,
    posts.WritePost,
    posts.EditPost,
    posts.RetractPost,
    posts.SetPortrait,
    RollDice,
    GiveItem,
    DropItem,
    PoolItem,
    TakeItem,
    UseItem,
    GrantItem,
    Retire,
    StartFight,
    EndPhase,
    EndFight,
    stage.MonstersAttack,
    stage.AddMonsters,
    stage.AddCombatant,
    stage.RemoveCombatant,
    stage.SetGround,
    stage.Hide,
    stage.Reveal,
    damage.DealDamage,
    damage.Expose,
    undeath.RaiseVictim,
    overrides.SetNumber,
    overrides.SetFact,
    overrides.SetCondition,
    overrides.SetStatus,
    overrides.WriteNote,
    corrections.CorrectRoll,
    RevealRolls,
    tables.RollTable,
    content.Define,
    content.Undefine,
    EndCondition,
    RecordRuling,
    AdvanceTime,
    OpenSession,
    CloseSession,
    OpenAdventure,
    CloseAdventure,
    recap.NextSession,
    calls.CallCheck,
    calls.PostTerms,
    calls.WithdrawTerms,
    posts.SetScene,
    deadlines.SetPace,
    deadlines.Extend,
    deadlines.Enforce,
    deadlines.Pause,
    deadlines.Resume,
    deadlines.Alarm,
    turnover.GoAway,
    turnover.ComeBack,
    turnover.HandOver,
    turnover.Reclaim,
    turnover.ChangeRole,
    turnover.Revoke,
    deputies.Allow,
    deputies.Disallow,
    rewind.Rewind,
    secrets.OpenSecrets,
    SetOption,
    SetModules,
    AddMember,
)

SHARED_TRAITS: tuple[type[Trait], ...] = (
    afflictions.Corrodes,
    afflictions.Paralyses,
    afflictions.Petrifies,
    afflictions.Poisons,
    defences.Halves,
    defences.Immune,
    defences.Regenerates,
    defences.SlipsAway,
    defences.Warded,
    general.Bonus,
    general.Heals,
    general.Hazard,
    general.Knack,
    general.Ongoing,
    holds.Holds,
    holds.Swallows,
    undeath.Raises,
    Inflicts,
)
