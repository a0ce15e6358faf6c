"""What games are made of. A game takes the ones that it needs."""
