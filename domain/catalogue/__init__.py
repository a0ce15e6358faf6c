"""The games and house rules that are installed, and the rules that a campaign plays by."""

import domain.catalogue.deciding  # noqa: F401  (with it come all the shared steps and traits)
from domain.catalogue.discovery import discover

discover()
