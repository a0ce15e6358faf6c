"""Hardtack's own house rules. Each is found by its entry point, as anyone else's is."""
