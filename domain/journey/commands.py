"""The commands that a ruleset with `logistics` adds."""

from domain.journey.days import EndDay
from domain.journey.exploring import Explore
from domain.journey.light import Douse, LightUp

JOURNEY_COMMANDS = (LightUp, Douse, Explore, EndDay)
