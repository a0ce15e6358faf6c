"""What the private Redis says as it fails, as a cause and a cure for the host."""

import re
import shlex
import signal
from pathlib import Path

from server.runtime.settings import CannotStart

_FULL = re.compile("No space left on device|Disk quota exceeded|File too large|Short write")
_CORRUPT = re.compile("Bad file format|Unexpected end of file|Unknown command")
_BEYOND_MENDING = re.compile(
    "AOF manifest|Unable to obtain the AOF|append log file.*doesn't exist|Wrong RDB checksum"
    "|RDB CRC error|error in RDB|Error reading the RDB|loading DB|Wrong signature"
)
_NEWER = re.compile("handle RDB format version")
_DENIED = re.compile("Permission denied|Read-only file system")


def beyond_mending(folder: Path) -> str:
    return (
        f"Some of Redis's files in {folder} are missing or corrupt. Move that folder away, start "
        "again, and use “hardtack host restore” with the latest backup."
    )


def require_manifest(folder: Path) -> None:
    """Without the list of its files Redis starts empty, says nothing, and writes over them."""
    files = folder / "appendonlydir"
    if any(each.stat().st_size for each in files.glob("*.aof")) and not any(
        files.glob("*.manifest")
    ):
        raise CannotStart(beyond_mending(folder))


def cause_and_cure(said: list[str], program: str, folder: Path, status: int | None) -> str:
    def has(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, said))

    if has(_FULL):
        return (
            f"Redis cannot write to {folder}, because the disk is full. Free some space there, "
            "and play goes on by itself. Nothing that was acknowledged is lost."
        )
    if has(_NEWER):
        return (
            f"A newer Redis wrote the files in {folder}, and {program} cannot read them. Install "
            "that version again, or move the folder away and use “hardtack host restore”."
        )
    if has(_BEYOND_MENDING) and not has(_DENIED):
        return beyond_mending(folder)
    if has(_CORRUPT):
        checker = Path(program).with_name(Path(program).name.replace("server", "check-aof"))
        manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
        return (
            f"Redis's append-only file in {folder} is corrupt. Copy that folder, then run "
            f"“{shlex.join([str(checker), '--fix', str(manifest)])}”, which cuts the file at the "
            "fault and says how much that loses. If it is more than the tail, move the folder away "
            "instead, and use “hardtack host restore” with the latest backup."
        )
    if has(_DENIED):
        return f"Redis may not use its files in {folder}. Give this user read and write access."
    if status == -signal.SIGKILL:
        return "Redis was killed. If you did not do that, the machine needs more memory."
    last = next(filter(None, reversed(said)), "nothing")
    return f"Redis stopped, saying: {last}. The rest is in {folder / 'redis.log'}."


def lost_tail(line: str) -> str | None:
    if "loaded anyway" in line:
        return (
            "Redis's append-only file was truncated in the middle of a write, which Redis dropped. "
            "After a crash, that write was never acknowledged. If the file was cut short in any "
            "other way, the latest entries are lost: compare with the latest backup."
        )
    return None
