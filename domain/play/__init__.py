"""The commands and procedures that every ruleset shares."""
