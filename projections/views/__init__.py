"""The named views: the state as one reader may see it."""
