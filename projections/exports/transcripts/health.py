"""Health over time, thinned as it comes so that years of it fit one small chart."""

from msgspec import Struct

from domain.catalogue.deciding import rules_of
from domain.model.state import State
from domain.model.table import Member

MAX_POINTS = 400
MAX_CHARACTERS = 48
WIDTH, HEIGHT = 300, 70


class _Course(Struct):
    name: str
    label: str
    points: list[tuple[int, int]] = []
    until: int = 0
    status: str = "alive"


class Plot(Struct):
    name: str
    label: str
    status: str
    low: int
    high: int
    value: int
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
        party, health = state.seen_by(self._reader).party, rules_of(state.table).gauge
        for id, course in self._courses.items():
            if course.status == "alive" and (gone := party.fallen.get(id)):
                gauge = health(gone)
                _note(course, state.seq, gauge.value if gauge else course.points[-1][1])
                course.status = gone.status
        for me in party.characters.values():
            if (gauge := health(me)) and (me.alive or me.id in self._courses):
                course = self._courses.setdefault(me.id, _Course(me.name, gauge.label))
                if me.alive or course.status == "alive":
                    _note(course, state.seq, gauge.value)
                course.name, course.status = me.name, me.status
        while len(self._courses) > MAX_CHARACTERS:
            del self._courses[min(self._courses, key=lambda id: self._courses[id].until)]
            self.is_cut = True

    def plots(self) -> list[Plot]:
        return [self._plot(course) for course in self._courses.values()]

    def _plot(self, course: _Course) -> Plot:
        values = [value for _, value in course.points]
        low, high = min(0, *values), max(1, *values)

        def x(seq: int) -> str:
            return f"{(seq - self.first) * WIDTH / max(1, self.last - self.first):.1f}"

        def y(value: int) -> str:
            return f"{(high - value) * HEIGHT / (high - low):.1f}"

        (start, opening), *rest = course.points
        steps = "".join(f"H{x(seq)}V{y(value)}" for seq, value in rest)
        line = f"M{x(start)} {y(opening)}{steps}H{x(course.until)}"
        area = f"{line}V{y(0)}H{x(start)}Z"
        return Plot(course.name, course.label, course.status, low, high, values[-1], line, area)


def _note(course: _Course, seq: int, value: int) -> None:
    course.until = seq
    if not course.points or course.points[-1][1] != value:
        course.points.append((seq, value))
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
