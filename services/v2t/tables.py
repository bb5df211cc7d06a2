"""Every table, for the migrations and for queries across kinds of job."""

from v2t.audit import tables as audit
from v2t.cases import tables as cases
from v2t.checks import tables as checks
from v2t.clips import tables as clips
from v2t.comparisons import tables as comparisons
from v2t.database import Base
from v2t.drafts import tables as drafts
from v2t.enrolments import tables as enrolments
from v2t.erasure import tables as erasure
from v2t.files import tables as files
from v2t.jobs import tables as jobs
from v2t.landmarks import tables as landmarks
from v2t.models import tables as models
from v2t.playback import tables as playback
from v2t.replies import tables as replies
from v2t.reviews import tables as reviews
from v2t.scores import tables as scores
from v2t.searches import tables as searches
from v2t.subjects import tables as subjects
from v2t.surveys import tables as surveys
from v2t.transcriptions import tables as transcriptions
from v2t.uploads import tables as uploads
from v2t.users import tables as users
from v2t.validations import tables as validations
from v2t.webhooks import tables as webhooks

MODULES = (
    users,
    cases,
    subjects,
    files,
    uploads,
    erasure,
    clips,
    enrolments,
    jobs,
    drafts,
    checks,
    landmarks,
    models,
    surveys,
    scores,
    validations,
    transcriptions,
    searches,
    comparisons,
    reviews,
    playback,
    webhooks,
    replies,
    audit,
)
metadata = Base.metadata
