"""Outgoing webhooks: in order, at least once, from a stored cursor."""
