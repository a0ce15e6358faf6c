"""Hardtack's own games. Each is found by its entry point, as anyone else's is."""
