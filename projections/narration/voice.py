"""What telling needs to know: who is who, as far as one reader has been shown."""

from domain.catalogue.deciding import rules_named
from domain.engine.rules import Rules
from domain.model import combat, creature, deadlines, journey, party, restated, table, wealth
from domain.model.entry import Entry
from domain.model.plans import MONSTERS
from domain.model.state import AnyEvent, State
from domain.model.story import Overruled, RollCorrected
from domain.model.table import SERVER, Member

SIDES = {"party": "the party", "foes": "the foes"}


class Voice:
    def __init__(self, state: State, reader: Member) -> None:
        self._game, self._members = state.seen_by(reader), state.table.members
        self._names = {SERVER.id: SERVER.name, wealth.POT: "The party", MONSTERS: "All monsters"}
        self._ruleset = (state.table.ruleset, state.table.modules)
        self.zone = state.table.deadlines.pace.zone
        self.sender, self.hands_items_on, self.is_on_the_road = "", False, False
        self.is_overruled = self.is_corrected = False
        self.events: tuple[AnyEvent, ...] = ()
        """The present entry's."""
        self.parted_with: list[creature.Item] = []
        """The items that anyone has lost in the present entry."""
        self.concealed: set[str] = set()
        """Those who, in the present entry, leave the stage only to wait behind the screen."""
        self.former: dict[str, str] = {}
        """The names that the present entry has changed."""

    @property
    def rules(self) -> Rules:
        return rules_named(*self._ruleset)

    def name(self, id: str | None) -> str:
        known = self._members.get(id or "") or self._game.get(id or "")
        return self._names.get(id or "") or (known.name if known else "someone")

    def learn(self, entry: Entry) -> None:
        self.events = entry.events
        kinds = set(map(type, entry.events))
        self.hands_items_on = not kinds.isdisjoint((creature.ItemGained, creature.ItemLost))
        self.parted_with = [e.item for e in entry.events if isinstance(e, creature.ItemLost)]
        self.is_on_the_road = not kinds.isdisjoint((journey.TurnTaken, journey.DayEnded))
        self.sender, self.former, new = entry.actor, {}, set()
        self.is_corrected = RollCorrected in kinds
        self.is_overruled = Overruled in kinds
        for event in entry.events:
            match event:
                case table.MemberJoined(member=who) | party.CharacterCreated(character=who):
                    self._names[who.id] = who.name
                case combat.MonsterAppeared():
                    self._names[event.monster] = event.name
                    new.add(event.monster)
                case creature.CreatureDescribed():
                    if event.who not in new and event.name != self.name(event.who):
                        self.former.setdefault(event.who, self.name(event.who))
                    self._names[event.who] = event.name
                case restated.CreatureRestated(sheet=me) if me:
                    self._names[me.id] = me.name
                case deadlines.PaceSet():
                    self.zone = event.pace.zone
                case table.CampaignCreated():
                    self._ruleset = (event.ruleset, event.modules)
                case table.ModulesChanged():
                    self._ruleset = (self._ruleset[0], event.modules)
                case _:
                    pass
        left = {each.who for each in entry.events if isinstance(each, combat.MonsterLeft)}
        self.concealed = left & new
