"""When something was written. A transcript may span years, so the year is always given."""


def stamp(at: str) -> str:
    return f"{at[:10]} {at[11:16]} UTC"
