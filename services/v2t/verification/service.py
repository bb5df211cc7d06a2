from collections.abc import Sequence
from contextlib import closing

from sqlalchemy.exc import SQLAlchemyError

from v2t.audit.deeds import Deed, operator
from v2t.audit.heads import KeptHead
from v2t.runtime import Runtime
from v2t.verification.files import check_files, note_strays
from v2t.verification.ledger import Ledger
from v2t.verification.log import LogReader
from v2t.verification.report import Fault, Report
from v2t.verification.results import check_results
from v2t_models.progress import Progress, part, unreported


def verify(runtime: Runtime, kept: Sequence[KeptHead] = (), progress: Progress = unreported) -> Report:
    """All is well if the report has no `faults`. It writes nothing but its own entry."""
    report = Report()
    with closing(Ledger()) as ledger:
        log = LogReader(runtime.engine, ledger, report)
        log.catch_up()
        check_results(log, part(progress, 0.1, 0.4))
        check_files(log, runtime.store, part(progress, 0.4, 1))
        note_strays(log, runtime.store)
        log.check_ends(kept)
        log.catch_up()
    _record(runtime, report)
    return report


def _record(runtime: Runtime, report: Report) -> None:
    """A log that was tampered with may refuse the entry, and the report matters more."""
    counts = {name: getattr(report, name) for name in ("entries", "files", "results", "kept_heads")}
    try:
        with runtime.transaction(Deed("verify", operator(), counts | {"faults": len(report.faults)})):
            pass
    except (SQLAlchemyError, TypeError, OverflowError) as error:
        detail = f"The log did not take this check's own entry ({type(error).__name__})."
        report.faults.append(Fault("log_unwritable", detail))
