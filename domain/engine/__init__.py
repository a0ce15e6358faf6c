"""How a command becomes events, whatever the game."""
