import re

from playwright.sync_api import expect

from tests.support.browser import check_page, key_of
from tests.support.pages import HOSTILE, address, case_of, fill, follow, is_at, press, sees
from v2t.cases.service import open_case
from v2t.users.roles import Role
from v2t.users.service import authenticate

FOR_LOOKING = re.compile(
    r"Log out|Filter|Older|Play|Loop|(Previous|Next) frame|Show face.*|Zoom.*|Lips|Face|Whole.*"
)


def test_a_long_list_is_paged_and_searched(page, visit, client, runtime):
    with runtime.transaction() as tx:
        caller = authenticate(tx, key_of(client))
        for number in range(60):
            open_case(tx, caller, f"2027/{number:03}", f"Warrant {number % 7}", None)
    visit("#/cases")
    sees(page, "1 to 25 of 60")
    check_page(page, "cases")
    press(page, "Next")
    press(page, "Next")
    expect(page.locator("tbody tr")).to_have_count(10)
    fill(page, {"Find in cases": "WARRANT /042"})
    expect(page.locator("tbody a")).to_have_text(["2027/042"])


def test_members_a_hold_erasure_and_the_log(page, visit, client, client_for, subject):
    case, admin = case_of(client, subject), client_for("chief", Role.ADMIN)
    visit(f"{address(case)}/members", admin)
    press(page, "Add a member")
    fill(page, {"Name": "chief"})
    press(page, "Add member")
    press(page, "Remove owner")
    press(page, "Remove member")
    expect(page.locator("tbody tr")).to_have_text([re.compile("chief")])

    follow(page, "Retention")
    press(page, "Set the date")
    fill(page, {"Keep until": "2999-03-04"})
    press(page, "Save")
    sees(page, "kept until 4 March 2999")
    press(page, "Place a hold")
    fill(page, {"Reason": HOSTILE})
    press(page, "Place hold")
    expect(page.get_by_text("On legal hold")).to_be_visible()
    sees(page, HOSTILE)
    expect(page.get_by_role("button", name="Erase")).to_have_count(0)
    check_page(page, "retention")
    press(page, "Lift the hold")
    press(page, "Lift hold")
    sees(page, "There is none")

    assert client.http.get(case).status_code == 404
    follow(page, "Audit log")
    sees(page, "Lift hold")
    check_page(page, "audit")
    page.get_by_label("Outcome").select_option("Refused")
    press(page, "Filter")
    expect(page.locator("tbody tr")).to_have_text([re.compile("owner.*Get case", re.DOTALL)])

    follow(page, "Retention")
    press(page, "Erase this case")
    fill(page, {"To confirm, type C/1": "C/2"})
    press(page, "Erase for good")
    sees(page, "Nothing was erased")
    check_page(page, "erasure")
    assert admin.get(case)["retain_until"] == "2999-03-04"
    fill(page, {"To confirm, type C/1": "C/1"})
    press(page, "Erase for good")
    is_at(page, "Cases")
    assert admin.http.get(case).status_code == 404


def test_erasing_a_clip_asks_before_it_takes_its_retimed_copy(page, visit, client, subject, faceless_video):
    clips = f"{case_of(client, subject)}/clips"
    original = f"#/clips/{client.upload(clips, faceless_video)['id']}"
    visit(original)
    press(page, "Correct the frame rate")
    fill(page, {"True frames a second": "12.5"})
    press(page, "Make the clip")
    sees(page, "12.5 frames a second")
    page.go_back()
    sees(page, "25 frames a second")
    press(page, "Erase this clip")
    fill(page, {"To confirm, type wall.mp4": "wall.mp4"})
    press(page, "Erase for good")
    expect(page.get_by_role("alert")).to_contain_text('tick "Erase those too"')
    assert len(client.get(clips)["items"]) == 2
    page.get_by_label("Erase those too").check()
    press(page, "Erase for good")
    sees(page, "No clips yet")


def test_a_viewer_sees_hostile_text_as_text_and_no_control_that_changes_anything(
    page, visit, client, client_for, faceless_video
):
    viewer = client_for(HOSTILE, Role.VIEWER)
    case = client.post("/v1/cases", reference=HOSTILE, authority=HOSTILE + "W" * 300)["id"]
    client.post(f"/v1/cases/{case}/members", name=HOSTILE)
    subject = client.post(f"/v1/cases/{case}/subjects", label=HOSTILE)["id"]
    exhibit = {"exhibit_reference": HOSTILE, "source": HOSTILE}
    clip = client.upload(f"/v1/cases/{case}/clips", faceless_video, **exhibit)["id"]
    enrolment = client.upload(
        f"/v1/subjects/{subject}/enrolments", faceless_video, text=f"Set. {HOSTILE}", **exhibit
    )["id"]
    model = client.post(f"/v1/subjects/{subject}/models")["id"]
    comparison = client.post("/v1/comparisons", clip_id=clip, model_id=model, phrases=["set", "lay"])["id"]
    tabs = "", "/clips", "/results", "/members", "/retention", "/audit", "/search"
    pages = [
        *(f"cases/{case}{tab}" for tab in tabs),
        *(f"subjects/{subject}{tab}" for tab in ("", "/training")),
        *(f"enrolments/{enrolment}{tab}" for tab in ("", "/landmarks")),
        *(f"models/{model}", f"clips/{clip}", f"comparisons/{comparison}"),
    ]
    page.set_viewport_size({"width": 900, "height": 800})
    visit("#/cases", viewer)
    for each in pages:
        heading = page.locator("h1").element_handle()
        page.goto(f"./#/{each}")
        heading.wait_for_element_state("hidden")
        expect(page.get_by_role("navigation", name="Breadcrumbs")).to_contain_text(HOSTILE)
        expect(page.locator("#page .spinner")).to_have_count(0)
        expect(page.get_by_role("button")).to_have_count(page.get_by_role("button", name=FOR_LOOKING).count())
        expect(page.locator("img[onerror], textarea, input[type=file]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), each
    page.goto(f"./#/cases/{case}/members")
    expect(page.get_by_role("cell", name=HOSTILE)).to_be_visible()
    check_page(page, "members")
