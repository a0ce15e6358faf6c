from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.model.deadlines import Pace
from domain.table.times import WEEKDAYS, due_after, moment, stamp
from hardtack_rules.testing import Game

DAY = 24 * 60
LONDON = {"zone": "Europe/London"}
WEEKEND = {"days_off": ("saturday", "sunday")}


@pytest.mark.parametrize(
    ("field", "typed", "kept"),
    [
        ("span", "36h", 36 * 60),
        ("span", "1 Day and 12 hrs", 36 * 60),
        ("span", "1w, 30 mins", 7 * DAY + 30),
        ("span", "None", None),
        ("hour", "8 PM", "20:00"),
        ("hour", "12am", "00:00"),
        ("hour", "7.30", "07:30"),
        ("zone", "europe/london", "Europe/London"),
        ("zone", "new york", "America/New_York"),
        ("zone", "Port-au-Prince", "America/Port-au-Prince"),
        ("zone", "utc", "UTC"),
        ("days_off", ["Weekends", "sun", "2027-12-25"], ("saturday", "sunday", "2027-12-25")),
        ("days_off", ["Tues", "Fridays"], ("tuesday", "friday")),
        ("reminders", ["1h", "6h", "60m"], (360, 60)),
    ],
)
def test_times_are_read_as_people_write_them(field, typed, kept):
    game = Game()
    game.when("pace.set", **{field: typed})
    assert getattr(game.state.table.deadlines.pace, field) == kept


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        *(("span", each, "not a span") for each in ("soon", "36", "0h", "-2h", "1.5 days")),
        *(("span", each, "not minutes, hours") for each in ("1 month", "30s", "500ms")),
        ("session_span", "53 weeks", "limit of a year"),
        *(("hour", each, "not a time of day") for each in ("24:00", "8", "13pm", "20:60")),
        ("zone", "Europe/Londn", "Try Europe/London"),
        *(("zone", each, "not a time zone") for each in ("EST", "GMT", "Mars/Olympus", "/")),
        # The time zone database reads this sign backwards.
        *(("zone", each, "not a time zone") for each in ("GMT+1", "GMT-5", "UTC+2")),
        ("days_off", ["2027-02-30"], "not a weekday, or a date"),
        ("days_off", WEEKDAYS, "no day to play on"),
        ("reminders", ["later"], "not a span"),
    ],
)
def test_a_bad_time_is_refused_with_its_field_and_cause(field, typed, cause):
    refusal = Game().refused("pace.set", **{field: typed})
    assert refusal.fields == (field,) and cause in refusal.detail


@pytest.mark.parametrize(
    ("start", "pace", "due"),
    [
        ("03-27T09:00", Pace(hour="20:00", **LONDON), "03-27T20:00"),
        ("03-27T20:00", Pace(hour="20:00", **LONDON), "03-28T19:00"),
        ("10-30T19:00", Pace(hour="20:00", **LONDON), "10-31T20:00"),
        ("03-27T12:00", Pace(span=DAY, **LONDON), "03-28T12:00"),
        # An hour that the clocks skip, and one that they repeat.
        ("03-27T12:00", Pace(hour="01:30", **LONDON), "03-28T01:30"),
        ("10-30T12:00", Pace(hour="01:30", **LONDON), "10-31T00:30"),
        ("01-04T19:55", Pace(hour="20:00"), "01-05T20:00"),
        # The server rings a moment after the hour, which must not add a day to the next wait.
        ("01-04T20:00:00.150", Pace(span=DAY, hour="20:00"), "01-05T20:00"),
        ("01-01T21:00", Pace(span=DAY, **WEEKEND), "01-04T21:00"),
        ("01-02T15:00", Pace(span=60, **WEEKEND), "01-04T01:00"),
        ("01-01T13:00", Pace(hour="20:00", **WEEKEND), "01-04T20:00"),
        ("12-24T12:00", Pace(span=DAY, days_off=("2027-12-25",)), "12-26T12:00"),
        ("01-01T21:00", Pace(span=60, zone="Asia/Tokyo", **WEEKEND), "01-03T16:00"),
    ],
)
def test_when_a_deadline_falls(start, pace, due):
    assert stamp(due_after(moment(f"2027-{start}Z"), pace)) == f"2027-{due}:00.000Z"


@given(
    st.integers(0, 365 * DAY),
    st.builds(
        Pace,
        span=st.integers(1, 14 * DAY),
        hour=st.sampled_from([None, "00:00", "02:30", "20:00"]),
        zone=st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe"]),
        days_off=st.lists(st.sampled_from(WEEKDAYS), max_size=6).map(tuple),
    ),
)
def test_nobody_gets_less_than_the_span(minutes, pace):
    start = moment("2027-01-01T00:00Z") + timedelta(minutes=minutes)
    assert due_after(start, pace) - start >= timedelta(minutes=pace.span)
