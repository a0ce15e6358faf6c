"""A post's Markdown. It is read once, so what is rolled and what is shown cannot disagree."""
