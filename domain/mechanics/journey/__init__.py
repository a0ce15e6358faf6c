"""Exploration turns, light, travel, food and sleep, for every game that keeps them."""
