from sqlalchemy.orm import Mapped

from v2t.cases.tables import CaseRecord
from v2t.database import Labelled


class Subject(Labelled, CaseRecord):
    __tablename__ = "subjects"

    label: Mapped[str]
