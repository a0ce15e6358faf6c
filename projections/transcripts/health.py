"""Hit points over time, thinned as they come so that years of them fit one small chart."""

from msgspec import Struct

from domain.aggregates.table import Member
from domain.state import State

MAX_POINTS = 400
MAX_CHARACTERS = 48
WIDTH, HEIGHT = 300, 70


class _Course(Struct):
    name: str
    points: list[tuple[int, int]] = []
    until: int = 0
    status: str = "alive"


class Plot(Struct):
    name: str
    status: str
    low: int
    high: int
    hp: int
    line: str
    area: str


class Health:
    def __init__(self, reader: Member) -> None:
        self._reader, self._courses = reader, dict[str, _Course]()
        self.first = self.last = 0
        self.is_cut = False
        """Whether the earliest characters have been dropped to make room."""

    def add(self, state: State) -> None:
        self.first, self.last = self.first or state.seq, state.seq
        party = state.seen_by(self._reader).party
        for id, course in self._courses.items():
            if course.status == "alive" and (gone := party.fallen.get(id)):
                _note(course, state.seq, gone.numbers.get("hp", course.points[-1][1]))
                course.status = gone.status
        for me in party.characters.values():
            if "hp" in me.numbers and (me.alive or me.id in self._courses):
                course = self._courses.setdefault(me.id, _Course(me.name))
                if me.alive or course.status == "alive":
                    _note(course, state.seq, me.numbers["hp"])
                course.name, course.status = me.name, me.status
        while len(self._courses) > MAX_CHARACTERS:
            del self._courses[min(self._courses, key=lambda id: self._courses[id].until)]
            self.is_cut = True

    def plots(self) -> list[Plot]:
        return [self._plot(course) for course in self._courses.values()]

    def _plot(self, course: _Course) -> Plot:
        values = [hp for _, hp in course.points]
        low, high = min(0, *values), max(1, *values)

        def x(seq: int) -> str:
            return f"{(seq - self.first) * WIDTH / max(1, self.last - self.first):.1f}"

        def y(hp: int) -> str:
            return f"{(high - hp) * HEIGHT / (high - low):.1f}"

        (start, hp), *rest = course.points
        steps = "".join(f"H{x(seq)}V{y(value)}" for seq, value in rest)
        line = f"M{x(start)} {y(hp)}{steps}H{x(course.until)}"
        area = f"{line}V{y(0)}H{x(start)}Z"
        return Plot(course.name, course.status, low, high, values[-1], line, area)


def _note(course: _Course, seq: int, hp: int) -> None:
    course.until = seq
    if not course.points or course.points[-1][1] != hp:
        course.points.append((seq, hp))
    if len(course.points) > MAX_POINTS:
        course.points = _thinned(course.points)


def _thinned(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The worst and the best of each stretch stay, so no brush with death is smoothed away."""
    start, span = points[0][0], points[-1][0] - points[0][0] + 1
    stretches: dict[int, list[tuple[int, int]]] = {}
    for point in points:
        stretches.setdefault((point[0] - start) * (MAX_POINTS // 4) // span, []).append(point)
    kept = {pick(each, key=lambda p: p[1]) for each in stretches.values() for pick in (min, max)}
    return sorted(kept | {points[0], points[-1]})
