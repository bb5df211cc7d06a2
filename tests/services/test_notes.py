from v2t.searches.notes import note_on
from v2t_models.spotting.results import Coverage


def covered(searched, unreadable):
    return Coverage(0, searched + unreadable, searched, unreadable, (), None, None, None, None)


def test_a_keyword_with_no_hit_is_named_and_not_ruled_out():
    note = note_on(["blue", "red"], {"blue"}, [covered(3, 0)], 0.25)
    assert "0.25 or more for 'red'." in note
    assert "does not show that something was not said" in note
    assert "could not be read" not in note


def test_unread_footage_is_pointed_out():
    assert "1 of the 2 targets could not be read" in note_on(
        ["red"], {"red"}, [covered(3, 0), covered(2, 1)], 0
    )
    assert "nothing was searched" in note_on(["red"], set(), [covered(0, 3)], 0)
