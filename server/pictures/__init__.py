"""Making an upload a sensible size, and taking out all that is not the picture."""
