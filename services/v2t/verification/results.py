"""Every result, against the seal in the entry that was written when its job ended."""

from collections.abc import Mapping
from functools import partial
from uuid import UUID

from v2t.jobs.tables import Job, Status
from v2t.seals.contents import CONTENTS
from v2t.seals.service import Seal, seals_now
from v2t.verification.ledger import JOBS, Claim
from v2t.verification.log import LogReader
from v2t.verification.report import Fault
from v2t.verification.rows import batches, read_each
from v2t_models.progress import Progress

_UNSEALED = "Results from a release before seals could not be checked. `v2t reproduce` can still test them."
_RESULTS = Job.kind.in_(CONTENTS) & ((Job.status == Status.SUCCEEDED) | Job.result_sha256.is_not(None))


def check_results(log: LogReader, progress: Progress) -> None:
    report, last_sequence = log.report, log.last_sequence
    columns = Job.kind, Job.result_sha256.is_not(None), Job.finished_at < log.began
    for batch in batches(log.engine, report, Job, _RESULTS, *columns):
        seals: dict[UUID, Seal | None] = {}
        for kind in CONTENTS:
            if ids := [job_id for job_id, (own_kind, *_) in batch.items() if own_kind == kind]:
                seals |= read_each(log.engine, partial(seals_now, kind), ids)
        log.catch_up()
        for job_id, (kind, has_seal, is_older) in batch.items():
            claim = log.ledger.met(JOBS, job_id)
            if claim.is_erased:
                continue
            if not has_seal and ("result_sha256" not in claim.says if claim.says else is_older):
                report.note("unsealed_results", _UNSEALED, job_id)
                continue
            report.results += 1
            if fault := _fault(claim, kind, seals[job_id]):
                report.faults.append(fault)
        progress(max(batch, default=UUID(int=0)).int / 2**128)  # Ids are random, and come in order.
    log.catch_up()
    for claim in log.ledger.unmet(JOBS, last_sequence):
        detail = f"The result of {claim.says['kind']} {claim.record_id} is gone, and was not erased."
        report.faults.append(claim.fault("result_missing", detail))


def _fault(claim: Claim, kind: str, seal: Mapping[str, str] | None) -> Fault | None:
    name = f"{kind} {claim.record_id}"
    if seal is None:
        return claim.fault("row_unreadable", f"A row of {name} cannot be read.")
    if "result_sha256" not in (claim.says or ()):
        return claim.fault("result_not_logged", f"The log has no seal for {name}.")
    if seal["result_sha256"] != claim.says["result_sha256"]:
        return claim.fault("result_changed", f"What {name} found has changed since it was sealed.")
    if seal["record_sha256"] != claim.says.get("record_sha256"):
        detail = f"The request, inputs or provenance of {name} have changed since it was sealed."
        return claim.fault("record_changed", detail)
    return None
