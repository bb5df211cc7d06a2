from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from v2t.cases.tables import CaseRecord


class File(CaseRecord):
    """Equal bytes are stored again for each upload, so that no case reveals what another holds."""

    __tablename__ = "files"

    key: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str | None]
    """What the uploader called it. It is only ever shown."""
    sha256: Mapped[str]
    size_bytes: Mapped[int] = mapped_column(BigInteger)
