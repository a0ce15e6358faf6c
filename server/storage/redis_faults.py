"""What the private Redis says as it fails, as a cause and a cure for the host."""

import re
import shlex
from pathlib import Path

_FULL = re.compile("No space left on device|Disk quota exceeded|File too large|Short write")
_CORRUPT = re.compile("Bad file format|Unexpected end of file|Unknown command|Wrong RDB checksum")
_NEWER = re.compile("handle RDB format version")
_DENIED = re.compile("Permission denied|Read-only file system")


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
            "that version again, or move the folder away and use `hardtack host restore`."
        )
    if has(_CORRUPT):
        checker = Path(program).with_name(Path(program).name.replace("server", "check-aof"))
        manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
        return (
            f"Redis's append-only file in {folder} is corrupt. Copy that folder, then run "
            f"`{shlex.join([str(checker), '--fix', str(manifest)])}`, which cuts the file at the "
            "fault and says how much that loses. If it is more than the tail, move the folder away "
            "instead, and use `hardtack host restore` with the latest backup."
        )
    if has(_DENIED):
        return f"Redis may not use its files in {folder}. Give this user read and write access."
    if status is not None and status < 0:
        return f"Redis was killed by signal {-status}. If you did not do that, give it more memory."
    last = said[-1] if said else "nothing"
    return f"Redis stopped, saying: {last}. The rest is in {folder / 'redis.log'}."


def lost_tail(line: str) -> str | None:
    if "loaded anyway" in line:
        return (
            "Redis's append-only file was truncated in the middle of a write, which Redis dropped. "
            "After a crash, that write was never acknowledged. If the file was cut short in any "
            "other way, the latest entries are lost: compare with the latest backup."
        )
    return None
