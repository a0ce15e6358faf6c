"""One line of words for each kind of event."""
