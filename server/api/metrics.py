"""`GET /metrics`. A scrape reaches any one worker, which answers for all that share its folder."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import json
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector

from server.api.http import SERVICES, Call
from server.api.problems import PROBLEM_JSON, Problem
from server.api.stream import STREAMS
from server.api.websocket import SOCKETS
from server.archives import daily
from server.runtime import metrics
from server.runtime.settings import CannotStart, Settings

KIND = "text/plain"
SHARE_SECONDS = 3
STALE_SECONDS = 30


class Worker(Collector):
    """This process's figures."""

    def __init__(self, app: web.Application, number: int) -> None:
        self.app, self.services, self.number = app, app[SERVICES], number

    def collect(self) -> Iterator[Metric]:
        yield from metrics.COUNTED.collect()
        campaigns = self.services.campaigns.in_memory()
        waiting = self.services.journal.in_flight + sum(len(each.queue) for each in campaigns)
        subscriptions = sum(len(each.listeners) for each in campaigns)
        for name, told, value in (
            ("commands_waiting", "Commands queued, or on their way to Redis.", waiting),
            ("sockets", "Open websockets.", len(self.app[SOCKETS])),
            ("event_streams", "Open streams of server-sent events.", len(self.app[STREAMS])),
            ("subscriptions", "Live subscriptions, on sockets and streams.", subscriptions),
            ("campaigns_in_memory", "Campaigns whose state is loaded.", len(campaigns)),
            ("campaigns_damaged", "Campaigns lately found damaged.", metrics.damaged_campaigns()),
        ):
            yield GaugeMetricFamily(f"hardtack_{name}", told, value)

    def _file(self, number: int) -> Path:
        return self.services.scratch / f"worker-{number}.prom"

    async def share(self) -> None:
        draft = self._file(self.number).with_suffix(".new")
        with suppress(OSError):  # A full disk is when the host most wants a scrape to answer.
            draft.write_bytes(generate_latest(self))
            draft.replace(self._file(self.number))

    def figures_of(self, number: int) -> Iterator[Metric]:
        if number == self.number:
            yield from text_string_to_metric_families(generate_latest(self).decode())
            return
        with suppress(FileNotFoundError):
            if time.time() - self._file(number).stat().st_mtime < STALE_SECONDS:
                yield from text_string_to_metric_families(self._file(number).read_text())


class Crew(Collector):
    """Every worker's figures, each under its number."""

    def __init__(self, asked: Worker) -> None:
        self.asked = asked

    def collect(self) -> Iterator[Metric]:
        services, joined = self.asked.services, dict[str, Metric]()
        for number in range(services.settings.workers):
            for family in self.asked.figures_of(number):
                empty = Metric(family.name, family.documentation, family.type)
                into = joined.setdefault(family.name, empty)
                for each in family.samples:
                    into.add_sample(each.name, each.labels | {"worker": str(number)}, each.value)
        yield from joined.values()
        if (age := daily.age(services)) is not None:
            told = "Time since the last daily backup."
            yield GaugeMetricFamily("hardtack_backup_age_seconds", told, age.total_seconds())


WORKER = web.AppKey("worker", Worker)


def _free_number(settings: Settings) -> tuple[int, BaseFileLock]:
    """A dead worker's lock is dropped, so the one that replaces it carries on its series."""
    for number in range(settings.workers):
        lock = FileLock(settings.scratch / f"worker-{number}.lock", timeout=0)
        with suppress(Timeout):
            lock.acquire()
            return number, lock
    raise CannotStart(f"{settings.workers} workers are using {settings.data} already.")


async def keeping_figures(app: web.Application) -> AsyncIterator[None]:
    services = app[SERVICES]
    if services.settings.workers == 1:
        app[WORKER] = Worker(app, 0)
        yield
        return
    number, lock = _free_number(services.settings)
    app[WORKER] = Worker(app, number)
    services.tasks.every(SHARE_SECONDS, app[WORKER].share)
    yield
    lock.release()


async def count_refusal(request: web.Request, response: web.StreamResponse) -> None:
    if response.status < 400 or response.content_type != PROBLEM_JSON:
        return
    assert isinstance(response, web.Response) and isinstance(response.body, bytes)
    code = json.decode(response.body, type=Problem).code
    metrics.REQUESTS_REFUSED.labels(code).inc()
    if code == "damaged" and (campaign := request.match_info.get("campaign")):
        metrics.note_damage(campaign)


async def scrape(call: Call) -> web.Response:
    """Figures for Prometheus, from every worker of this server."""
    worker = call.request.app[WORKER]
    body = generate_latest(Crew(worker))
    if call.services.settings.workers > 1:
        # Or the next scrape, through another worker, could see this one's counters go backwards.
        await worker.share()
    return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})
