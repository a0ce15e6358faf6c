"""What keeps a game moving while its players sleep. None of it depends on the ruleset."""
