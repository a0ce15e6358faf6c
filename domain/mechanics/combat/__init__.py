"""Fights, their rounds, and the one attack procedure."""
