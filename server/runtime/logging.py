"""Logs go to standard error: readable on a terminal, and JSON lines otherwise."""

import logging
import sys
import time

import structlog
from aiohttp.http import HttpProcessingError
from structlog.typing import Processor

REPEAT_SECONDS = 60

_logged: dict[str, float] = {}


def is_news(fault: str) -> bool:
    """While Redis is down every call fails, and the line that says why must not be buried."""
    now = time.monotonic()
    for old in [old for old, at in _logged.items() if at < now - REPEAT_SECONDS]:
        del _logged[old]
    is_new = fault not in _logged
    _logged.setdefault(fault, now)
    return is_new


def _without_requests(record: logging.LogRecord) -> bool:
    """aiohttp quotes the line of a request that it cannot parse, which may hold a token."""
    if record.exc_info and isinstance(record.exc_info[1], HttpProcessingError):
        record.msg, record.args, record.exc_info = "a request was not valid HTTP", (), None
    return True


def configure() -> None:
    common: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    # Tracebacks stay plain, since the fancy kind print local variables, tokens among them.
    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[*common, *render],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.addFilter(_without_requests)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=common,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING)
