import io
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(members: dict, method: int = ZIP_DEFLATED) -> bytes:
    """A zip of contents by name, or by `ZipInfo`."""
    stream = io.BytesIO()
    with ZipFile(stream, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()
