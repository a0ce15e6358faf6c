"""State, the events that change it, and the folds between them. No rule runs here."""
