"""Characters and monsters: their coming and going, their health, and their turn to act."""
