"""Entries as they are stored and shown: sealed, chained and backed by committed seeds."""
