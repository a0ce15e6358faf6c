"""An entry in words, for the page, the terminal, Discord and transcripts."""
