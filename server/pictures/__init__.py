"""Taking out of an uploaded picture all that is not the picture."""
