"""Small gods, their followers and their blessings."""
