"""Dice: their notation, their odds, and where their faces come from."""
