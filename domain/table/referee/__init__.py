"""The referee's hand: tools that work in every ruleset, and always show in the log."""
