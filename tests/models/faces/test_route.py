import pytest

from v2t_models.faces.route import Route
from v2t_models.results import FaceTrack, Sighting


@pytest.mark.parametrize(
    ("time", "x"), [(0.96, None), (1, 0), (1.25, 5), (2, 20), (2.04, None), (3, 70), (3.04, None)]
)
def test_a_face_moves_evenly_between_sightings_and_is_nowhere_while_out_of_sight(time, x):
    sightings = (
        Sighting(1, (0, 0, 9, 9)),
        Sighting(2, (20, 0, 9, 9)),
        Sighting(3, (70, 0, 9, 9), resumed=True),
    )
    route = Route([FaceTrack(sightings[0].box, 1, 3, 5, sightings)])
    assert route.box_at(time) == (None if x is None else (x, 0, 9, 9))
