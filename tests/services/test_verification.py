from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Event
from uuid import uuid4

import pytest
from sqlalchemy import delete, insert, select, update

from tests.support.databases import on_sqlite
from tests.support.sealed import IDS, execute, log_restored, plant_results, stored, unguard
from v2t.audit.chain import GENESIS, sha256_of
from v2t.audit.deeds import Deed
from v2t.audit.extract import extract
from v2t.audit.heads import KeptHead, current_head
from v2t.audit.tables import Entry, Head
from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.enrolments.tables import Enrolment
from v2t.files.tables import File
from v2t.jobs.tables import Job
from v2t.transcriptions.tables import Word
from v2t.verification.service import verify


@pytest.fixture(autouse=True)
def planted(runtime, monkeypatch):
    """Batches are small, so that every test crosses their edges."""
    for module in ("rows", "log", "files"):
        monkeypatch.setattr(f"v2t.verification.{module}.BATCH", 3)
    plant_results(runtime)
    unguard(runtime)


def head_of(runtime):
    with runtime.transaction() as tx:
        return current_head(tx)


def faults(runtime, *kept):
    return sorted((each.code, each.record_id or each.sequence) for each in verify(runtime, kept).faults)


def spare_files(runtime, count):
    with runtime.transaction() as tx:
        files = [stored(tx, b"spare") for _ in range(count)]
        tx.add_all(files)
    return files


def erase(runtime, file):
    with runtime.transaction(Deed("erase", details={"erased": {"files": [str(file.id)]}})) as tx:
        tx.execute(delete(File).filter_by(id=file.id))
    runtime.store.delete(file.key)


def overwrite(runtime, file, content):
    path = runtime.settings.folder("files") / file.key
    path.chmod(0o600)
    path.write_bytes(content)


def rechained(entries):
    """The statements that write these as a whole log with sound hashes."""
    previous, rows = GENESIS, []
    for sequence, entry in enumerate(entries, 1):
        row = entry | {"sequence": sequence, "previous_sha256": previous}
        rows.append(row | {"sha256": (previous := sha256_of(row))})
    return delete(Entry), insert(Entry).values(rows), update(Head).values(sequence=len(rows), sha256=previous)


def test_a_sound_deployment_passes_against_every_earlier_head(runtime):
    heads = [KeptHead(0, GENESIS), head_of(runtime)]
    spare_files(runtime, 1)
    report = verify(runtime, [*heads, head_of(runtime)])
    assert (report.faults, report.notes) == ([], {})
    assert (report.entries, report.files, report.results) == (7, 5, 5)
    *_, own = extract(runtime)
    assert (own["action"], own["details"]["faults"], own["details"]["kept_heads"]) == ("verify", 0, 3)


def test_every_way_of_changing_the_log_is_found_and_placed(runtime):
    for _ in range(4):
        with runtime.transaction(Deed("look")):
            pass
    with log_restored(runtime) as entries:
        kept, seventh = head_of(runtime), entries[6]

    def change(number, **values):
        return update(Entry).filter_by(sequence=number).values(values)

    def without(*numbers):
        return delete(Entry).where(Entry.sequence.in_(numbers))

    forged = seventh | {"actor": "another"}
    rewound = update(Head).values(sequence=8, sha256=entries[7]["sha256"])
    added = seventh | {"sequence": 11, "previous_sha256": kept.sha256}
    swapped = change(7, sequence=99), change(8, sequence=7), change(99, sequence=8)
    lost = ("kept_head_differs", 10)
    for statements, expected in [
        ([change(7, actor="another")], [("entry_changed", 7)]),
        ([change(10, details=["files"])], [("entry_changed", 10)]),
        ([change(7, details={"erased": {"files": 1}, "files": [], "kind": {}})], [("entry_changed", 7)]),
        ([change(7, actor="another", sha256=sha256_of(forged))], [("chain_broken", 8)]),
        ([without(7, 8)], [("entries_missing", 7)]),
        (swapped, [("chain_broken", 9), ("entry_changed", 7), ("entry_changed", 8)]),
        ([without(9, 10)], [("entries_missing", 9), lost]),
        ([without(9, 10), rewound], [lost]),
        ([insert(Entry).values(seventh | {"sequence": 0})], [("entry_inserted", None)]),
        (
            [insert(Entry).values(added | {"sha256": sha256_of(added)})],
            [("head_changed", None), ("log_unwritable", None)],
        ),
        ([delete(Head)], [("head_changed", None), ("log_unwritable", None)]),
        (rechained([*entries[:6], forged, *entries[7:]]), [lost]),
        (rechained([*entries[:6], forged, *entries[6:]]), [lost]),
    ]:
        with log_restored(runtime):
            execute(runtime, *statements)
            assert faults(runtime, kept) == expected
            assert faults(runtime, kept) == expected, "The first check's own entry must hide nothing."
    assert faults(runtime, kept) == []


def test_every_way_of_changing_a_file_is_found_and_named(runtime):
    byte, both, row, gone, removed, folder, erased = spare_files(runtime, 7)
    for file in byte, both:
        overwrite(runtime, file, b"sparf")
    rehashed = update(File).where(File.id.in_([both.id, row.id])).values(sha256=sha256(b"sparf").hexdigest())
    execute(runtime, rehashed, delete(File).filter_by(id=removed.id))
    for file in gone, folder:
        runtime.store.delete(file.key)
    (runtime.settings.folder("files") / folder.key).mkdir()
    erase(runtime, erased)
    with runtime.transaction() as tx:
        inserted, stray = stored(tx, b"inserted"), stored(tx, b"stray")
    columns = {
        name: getattr(inserted, name) for name in ("case_id", "created_by", "key", "sha256", "size_bytes")
    }
    execute(runtime, insert(File).values(id=(inserted_id := uuid4()), **columns))

    report = verify(runtime)
    assert {each.record_id: each.code for each in report.faults} == {
        str(byte.id): "file_changed",
        str(both.id): "file_changed",
        str(row.id): "file_row_changed",
        str(gone.id): "file_missing",
        str(removed.id): "file_row_missing",
        str(folder.id): "file_unreadable",
        str(inserted_id): "file_not_logged",
    }
    assert sorted(report.notes["stray_files"].examples) == sorted([stray.key, removed.key])


def test_every_way_of_changing_a_result_is_found_and_named(runtime):
    execute(
        runtime,
        update(Word).filter_by(position=1).values(word="cash"),
        update(Job).filter_by(id=IDS.search).values(result_sha256=None, provenance=None),
        update(Enrolment).values(words=["set", "red"]),
        delete(Comparison.__table__),
        delete(Job).filter_by(id=IDS.comparison),
        update(Job).filter_by(id=IDS.validation).values(status="failed"),
    )
    assert {each.record_id: (each.code, each.case_id) for each in verify(runtime).faults} == {
        str(IDS.transcription): ("result_changed", str(IDS.case)),
        str(IDS.search): ("record_changed", str(IDS.case)),
        str(IDS.model): ("record_changed", str(IDS.case)),
        str(IDS.comparison): ("result_missing", str(IDS.case)),
        str(IDS.validation): ("record_changed", str(IDS.case)),
    }


@on_sqlite
def test_a_clip_that_is_pointed_at_another_file_breaks_every_result_on_it(runtime):
    (other,) = spare_files(runtime, 1)
    execute(runtime, update(Clip).filter_by(id=IDS.clip).values(file_id=other.id))
    assert [code for code, _ in faults(runtime)] == ["record_changed"] * 5


@on_sqlite
def test_a_later_entry_does_not_excuse_a_changed_file(runtime):
    (file,), changed = spare_files(runtime, 1), sha256(b"other").hexdigest()
    overwrite(runtime, file, b"other")
    with runtime.transaction(Deed("store_file", details={"files": {str(file.id): changed}})) as tx:
        tx.execute(update(File).filter_by(id=file.id).values(sha256=changed))
    assert faults(runtime) == [("file_changed", str(file.id))]


@on_sqlite
def test_an_erased_result_is_not_expected_and_a_forged_one_is_found(runtime):
    with runtime.transaction(Deed("erase", details={"erased": {"jobs": [str(IDS.comparison)]}})) as tx:
        tx.execute(delete(Comparison.__table__))
        tx.execute(delete(Job).filter_by(id=IDS.comparison))
    assert faults(runtime) == []
    with runtime.engine.connect() as connection:
        row = connection.execute(select(Job.__table__).filter_by(id=IDS.search)).one()._asdict()
    execute(runtime, insert(Job.__table__).values(row | {"id": (forged := uuid4())}))
    assert faults(runtime) == [("result_not_logged", str(forged))]


@on_sqlite
def test_mangled_rows_are_named_and_the_rest_are_checked(runtime):
    dated, named, numbered = spare_files(runtime, 3)
    for _ in range(5):
        with runtime.transaction(Deed("look")):
            pass
    execute(
        runtime,
        "UPDATE audit_entries SET details = '{' WHERE sequence = 8",
        "UPDATE audit_entries SET at = 'noon' WHERE sequence = 9",
        "UPDATE audit_entries SET actor = CAST(x'ff' AS TEXT) WHERE sequence = 10",
        "UPDATE audit_entries SET sequence = 'eleven' WHERE sequence = 11",
        "UPDATE passage_lattices SET arcs = '[{'",
        "UPDATE hits SET clip_id = clip_id, confidence = x'00'",
        f"UPDATE jobs SET finished_at = 7 WHERE id = '{IDS.comparison.hex}'",
        f"UPDATE files SET created_at = 'then' WHERE id = '{dated.id.hex}'",
        f"UPDATE files SET key = x'00' WHERE id = '{named.id.hex}'",
        f"UPDATE files SET id = 'none' WHERE id = '{numbered.id.hex}'",
    )
    report = verify(runtime)
    assert {(each.code, each.record_id or each.sequence) for each in report.faults} == {
        *(("entry_unreadable", sequence) for sequence in (8, 9, 10)),
        ("entries_missing", 11),
        ("entry_inserted", None),
        *(
            ("row_unreadable", each and str(each))
            for each in (IDS.transcription, IDS.comparison, dated.id, None)
        ),
        ("result_changed", str(IDS.search)),
        ("file_unreadable", str(named.id)),
        ("file_row_missing", str(numbered.id)),
    }
    assert (report.entries, report.results) == (11, 5)


def test_work_and_erasure_during_the_check_raise_no_alarm(runtime):
    spare = spare_files(runtime, 12)

    def meanwhile(_):
        erase(runtime, spare.pop(0))
        spare.extend(spare_files(runtime, 1))

    assert verify(runtime, progress=meanwhile).faults == []

    def keep_busy(done):
        while not done.is_set():
            meanwhile(0)

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy, done := Event())
        try:
            assert [faults(runtime) for _ in range(3)] == [[]] * 3
        finally:
            done.set()
        busy.result()
