from pydantic import BaseModel, Field

from v2t_api.enrolments.forms import SPEAKER_FORM
from v2t_api.enrolments.schemas import Enrolment
from v2t_api.exhibits import ORIGIN_FORM
from v2t_api.schemas import File
from v2t_api.uploads import Part

ARCHIVE_FORM = {
    "file": Part("A zip in which each video has a transcript of the same name beside it.", required=True),
    **ORIGIN_FORM,
    **SPEAKER_FORM,
}


class EnrolledArchive(BaseModel):
    archive: File = Field(description="The zip as it arrived. Only its members are kept.")
    items: list[Enrolment] = Field(description="One for each video, in order of name.")
    ignored: list[str] = Field(description="Members such as `.DS_Store`, which were passed over.")
