"""Events, state, and the folds between them. No rule runs here."""
