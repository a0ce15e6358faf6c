"""Keeping work that a short run never uses out of its start."""

import os
from importlib import import_module

_BUNDLE = "SSL_CERT_FILE"


def import_aiohttp() -> None:
    """It reads every CA certificate twice as it is imported, which is a fifth of a short run.

    So it is shown an empty file. The library reads the real ones, when it meets an `https` server.
    """
    before = os.environ.get(_BUNDLE)
    os.environ[_BUNDLE] = os.devnull
    try:
        import_module("aiohttp")
    finally:
        if before is None:
            del os.environ[_BUNDLE]
        else:
            os.environ[_BUNDLE] = before
