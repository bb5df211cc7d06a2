"""Where the chosen face is, for the formats that show pictures."""

from v2t.exports.findings import Look
from v2t.runtime import Runtime
from v2t.surveys.service import chosen_faces
from v2t_models.faces.route import Route


def route_of(runtime: Runtime, look: Look) -> Route:
    with runtime.transaction() as tx:
        return Route([face.track for face in chosen_faces(tx, look.clip.id, look.face_ids)])
