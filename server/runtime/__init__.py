"""The process: its settings, clock, log, metrics and workers."""
