"""The rules and the record. Pure: no I/O, clock or global randomness."""
