"""A transcript on the disk, with its images in a folder beside it."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from hardtack.files import StrPath, whole_or_absent

_IMAGE = re.compile(r"[0-9a-f]{64}\.(png|jpg|gif|webp)")


def is_zip(path: StrPath) -> bool:
    return Path(path).suffix.lower() == ".zip"


def folder_for(path: StrPath) -> Path:
    """`story.md` has `story-md-images`, so no two documents share one."""
    name = re.sub(r"[./\\\x00-\x1f]", "-", Path(path).name)
    return Path(path).with_name(f"{name[:200]}-images")


@contextmanager
def unpacked_to(path: StrPath) -> Iterator[IO[bytes]]:
    """A file to write the zip to. The document takes its name once its images are in place."""
    with whole_or_absent(path) as out:
        if is_zip(path):
            yield out
            return
        with TemporaryFile() as file:
            yield file
            with ZipFile(file) as bundle:
                document, *images = bundle.namelist()
                with bundle.open(document) as text:
                    shutil.copyfileobj(text, out)
                _save_images(bundle, images, folder_for(path))


def _save_images(bundle: ZipFile, paths: list[str], folder: Path) -> None:
    # Only a name of our own pattern is used, so a server cannot write elsewhere.
    wanted = {name: each for each in paths if _IMAGE.fullmatch(name := each.rpartition("/")[2])}
    # A referee's transcript may have stood here, and its secret images must not go with a player's.
    for old in folder.glob("*"):
        if _IMAGE.fullmatch(old.name) and old.name not in wanted:
            old.unlink()
    if not wanted:
        with suppress(OSError):
            folder.rmdir()
    for name, each in wanted.items():
        folder.mkdir(0o700, exist_ok=True)
        with whole_or_absent(folder / name) as out, bundle.open(each) as image:
            shutil.copyfileobj(image, out)
