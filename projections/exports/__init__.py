"""A whole log, written out again: as a transcript, or repaired."""
