from datetime import date, timedelta

from tests.support.contents import entries_of, files_of, rows_of
from tests.support.databases import on_sqlite
from tests.support.problems import problem
from v2t.database import now, today
from v2t.housekeeping import tidy
from v2t.users.roles import Role


def opened(client, **fields):
    return client.http.post("/v1/cases", json={"reference": "R", "authority": "Warrant", **fields})


@on_sqlite
def test_a_date_is_taken_only_if_it_is_plain_and_to_come(client):
    assert opened(client).json()["retain_until"] is None
    assert opened(client, retain_until=str(today() + timedelta(1))).json()["retention_due"] is False
    for plain in ("2999-03-04", " 2999-03-04\n", "2999-03-04T00:00:00Z", "2999-03-04T00:30:00.000+02:00"):
        assert opened(client, retain_until=plain).json()["retain_until"] == "2999-03-04"
    unclear = "03/04/2999", "99-03-04", "2999", "29990304", 32503680000, "", "2999-02-30", "2999-03-04T10:00"
    for sent in (*unclear, (now() - timedelta(minutes=1)).isoformat()):
        assert "retain_until" in problem(opened(client, retain_until=sent), 422, "invalid_request")
    problem(opened(client, retain_until=str(today() - timedelta(1))), 422, "date_passed")


@on_sqlite
def test_a_change_of_date_is_logged(runtime, client):
    path = f"/v1/cases/{opened(client, retain_until='2999-01-01').json()['id']}/retention"
    problem(client.http.put(path, json={}), 422, "invalid_request")
    problem(client.http.put(path, json={"retain_until": "2001-01-01"}), 422, "date_passed")
    for until in ("2998-01-01", None):
        assert client.http.put(path, json={"retain_until": until}).json()["retain_until"] == until
    changes = [
        (each.details["was"], each.details["retain_until"]) for each in entries_of(runtime, "set_retention")
    ]
    assert changes == [("2999-01-01", "2998-01-01"), ("2998-01-01", "none")]


def test_a_passed_date_erases_nothing_and_is_reported_daily(runtime, client, monkeypatch, caplog):
    dates = "2999-01-01", "2999-01-01", "2999-01-09", None
    due, held, *others = (opened(client, retain_until=until).json()["id"] for until in dates)
    client.http.put(f"/v1/cases/{held}/hold", json={"reason": "Appeal"})

    def listed(**query):
        return [each["id"] for each in client.get("/v1/cases", **query)["items"]]

    for day, reminders in ((1, 0), (2, 1), (2, 1), (3, 2)):
        for module in ("tables", "retention"):
            monkeypatch.setattr(f"v2t.cases.{module}.today", lambda day=day: date(2999, 1, day))
        tidy(runtime)
        assert [str(each.case_id) for each in entries_of(runtime, "retention_due")] == [due] * reminders
    assert caplog.text.count(f"Case {due} was to be kept until 2999-01-01") == 2
    assert client.get(f"/v1/cases/{due}")["retention_due"] is True
    assert listed(retention_due=True) == [due, held]
    assert listed(retention_due=False) == others
    assert listed(retention_due=True, on_hold=False) == [due]
    assert listed(on_hold=True) == [held]


def test_a_hold_stops_every_erasure_until_an_admin_lifts_it(
    runtime, client, client_for, subject, faceless_video
):
    admin, case = client_for("chief", Role.ADMIN), f"/v1/cases/{client.get(subject)['case_id']}"
    clip = f"/v1/clips/{client.upload(f'{case}/clips', faceless_video)['id']}"
    held = client.http.put(f"{case}/hold", json={"reason": "Appeal by Zoë"}).json()
    assert (held["hold"]["reason"], held["hold"]["placed_by"]) == ("Appeal by Zoë", held["created_by"])
    assert client.http.put(f"{case}/hold", json={"reason": "Appeal by Zoë"}).json() == held
    problem(client.http.put(f"{case}/hold", json={"reason": "Other"}), 409, "already_held")
    for path in (f"{clip}?cascade=true", subject, case):
        problem(admin.http.delete(path), 409, "on_hold")
    assert len(files_of(runtime)) == 1
    assert [(each.outcome, each.authority) for each in entries_of(runtime, "erase_case")] == [
        ("refused", "Warrant")
    ]

    problem(client.http.delete(f"{case}/hold"), 403, "admin_only")
    assert admin.http.delete(f"{case}/hold").status_code == 204
    problem(admin.http.delete(f"{case}/hold"), 409, "not_held")
    assert client.get(case)["hold"] is None
    assert [client.http.delete(path).status_code for path in (clip, subject, case)] == [204] * 3
    assert [each.outcome for each in entries_of(runtime, "lift_hold")] == ["refused", "done"]
    assert "Appeal" not in str(rows_of(runtime))
