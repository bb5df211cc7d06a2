from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from v2t.jobs.leases import SOFTWARE_VERSION
from v2t.runtime import Runtime
from v2t_api import health, metrics, users
from v2t_api.archives import routes as archives
from v2t_api.audit import routes as audit
from v2t_api.cases import routes as cases
from v2t_api.checks import routes as checks
from v2t_api.clips import routes as clips
from v2t_api.comparisons import routes as comparisons
from v2t_api.document import complete_document
from v2t_api.drafts import routes as drafts
from v2t_api.enrolments import routes as enrolments
from v2t_api.erasure import routes as erasure
from v2t_api.exports import routes as exports
from v2t_api.gate import Gate
from v2t_api.keywords import routes as keywords
from v2t_api.landmarks import routes as landmarks
from v2t_api.models import routes as models
from v2t_api.playback import routes as playback
from v2t_api.problems import handle_errors
from v2t_api.reviews import routes as reviews
from v2t_api.searches import routes as searches
from v2t_api.subjects import routes as subjects
from v2t_api.surveys import routes as surveys
from v2t_api.transcriptions import routes as transcriptions
from v2t_api.tus import routes as tus
from v2t_api.tus.protocol import TusProtocol
from v2t_api.validations import routes as validations
from v2t_api.webhooks import routes as webhooks
from v2t_api.workbench.serving import add_workbench

_DESCRIPTION = """
Forensic lip-reading of a known person. Press **Authorize** and give a key from `v2t keys create`.
Then open a case, add a subject, enrol footage whose words are known, train a model, upload a clip and
transcribe it or search it for keywords.
"""
_RESOURCES = (
    cases,
    subjects,
    enrolments,
    archives,
    drafts,
    checks,
    landmarks,
    models,
    clips,
    tus,
    surveys,
    transcriptions,
    keywords,
    searches,
    comparisons,
    reviews,
    exports,
    playback,
    validations,
    webhooks,
    erasure,
    audit,
    users,
    health,
    metrics,
)


def create_app(runtime: Runtime) -> FastAPI:
    app = FastAPIOffline(
        title="v2t",
        version=SOFTWARE_VERSION,
        description=_DESCRIPTION,
        redoc_url=None,  # ReDoc fetches its logo from its makers.
        swagger_ui_parameters={"validatorUrl": None},  # Else Swagger UI may send the document's address out.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.runtime = runtime
    app.state.gate, app.state.metrics = Gate(runtime), metrics.Metrics(runtime)
    app.state.is_stopping = lambda: False
    handle_errors(app)
    complete_document(app)
    app.add_middleware(TusProtocol)
    for resource in _RESOURCES:
        app.include_router(resource.router)
    add_workbench(app)
    return app
