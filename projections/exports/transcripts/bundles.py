"""A transcript and its images as one zip."""

from collections.abc import Iterable
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from projections.exports.transcripts.pictures import Pictures


def write_zip(file: IO[bytes], name: str, document: Iterable[str], pictures: Pictures) -> None:
    """The document comes first, since writing it finds which pictures it needs."""
    with ZipFile(file, "w") as bundle:
        about = ZipInfo(name)
        about.compress_type = ZIP_DEFLATED
        with bundle.open(about, "w") as out:
            out.writelines(part.encode() for part in document)
        for path, data in pictures.files():
            bundle.writestr(ZipInfo(path), data)
