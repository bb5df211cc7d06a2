from sqlalchemy.orm import Mapped

from v2t.cases.tables import CaseRecord


class Subject(CaseRecord):
    __tablename__ = "subjects"

    label: Mapped[str]
