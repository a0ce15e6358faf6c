"""Rolls against a number, against each other, and for an amount."""
