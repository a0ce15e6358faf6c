"""How the host has set the server up."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout


class CannotStart(Exception):
    """Its text tells the host what to do."""


@dataclass(frozen=True)
class Settings:
    data: Path
    redis: str | None
    host: str
    port: int
    public_url: str | None
    demo: bool
    allow_private_webhooks: bool = False
    workers: int = 1
    rate_limit: int = 100
    backups: int = 7
    allow_unsynced_redis: bool = False
    replica_patience: int = 300
    """In seconds. By then neither Sentinel nor Cluster, as they ship, would promote the replica."""

    @property
    def scratch(self) -> Path:
        """On disk, which /tmp may not be."""
        return self.data / "scratch"


@contextmanager
def own_folder(data: Path) -> Iterator[None]:
    """The system drops the lock when its holder dies, so `kill -9` leaves nothing to clear."""
    lock = FileLock(data / "server.lock", timeout=0)
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise CannotStart(
            f"Another Hardtack server is using {data}. Stop it, or choose another --data folder."
        ) from None
    except OSError as error:
        raise CannotStart(f"Cannot use {data} as the data folder: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def clear_scratch(settings: Settings) -> None:
    """Of what a killed server left."""
    shutil.rmtree(settings.scratch, ignore_errors=True)
    settings.scratch.mkdir(mode=0o700)


def write_secret(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def host_key(data: Path) -> str:
    if given := os.environ.get("HARDTACK_HOST_KEY", "").strip():
        return given
    path = data / "host-key"
    if not path.exists():
        write_secret(path, f"hth_{secrets.token_urlsafe(32)}\n".encode())
    if kept := path.read_text("utf-8-sig").strip():
        return kept
    raise CannotStart(f"{path} is empty. Delete it, and a new host key will be made.")


def server_id(data: Path) -> str:
    """It tells this data folder from the others of servers that share a Redis."""
    path = data / "server-id"
    if not path.exists():
        write_secret(path, secrets.token_hex(8).encode())
    return path.read_text()
