"""The sections on the exhibits, and on how well they show the mouth."""

from collections.abc import Iterator, Sequence

from v2t.clips.tables import Clip
from v2t.exports.background import Background
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Look
from v2t.exports.report.blocks import Block, Still, Table, Text, facts, heading
from v2t.exports.writing import elapsed, faces_named, moment, stretch
from v2t_models.results import Conditions


def exhibits(dossier: Dossier) -> Iterator[Block]:
    yield heading("Exhibits")
    yield Text(
        "A SHA-256 is a file's fingerprint, taken when it was uploaded. A copy with the same SHA-256 has the "
        "same contents. It says nothing of what happened to the footage before then."
    )
    for clip_id, clip in dossier.clips.items():
        if len(dossier.clips) > 1:
            yield Text(dossier.clip_names[clip_id], "subheading")
        yield _exhibit(clip)


def quality(dossier: Dossier, stills: Sequence[Still]) -> Iterator[Block]:
    yield heading("The footage's quality")
    yield Text(
        "Where the operator chose no face, any that was alone in view was read. The values are typical of "
        "where the mouth could be followed. Detail is the lips' height in pixels that hold real information, "
        "which enlarging does not raise. Pictures are the different ones in a second. Noise is flicker, "
        "against the face's contrast. The turn is from the person's pose in the training footage."
    )
    columns = {"Stretch": 2.5, "Face": 1.5, "Lip height": 1.3, "Detail": 1.1, "Pictures": 1.2, "Noise": 0.9}
    yield Table(columns | {"Turn": 0.8, "Not read": 1.2}, [_quality(dossier, look) for look in dossier.looks])
    if any(look.reach.conditions and look.reach.conditions.mappings for look in dossier.looks):
        yield Text("Some of it shows a turned face, which was read through a mapping to the trained view.")
    yield from stills
    if not stills:
        yield Text("No still could be taken from the footage.")


def enrolment_footage(background: Background) -> Iterator[Block]:
    yield heading("Appendix: the footage that the model was given")
    rows = [[exhibit or "No reference", sha256] for sha256, exhibit in background.enrolled.items()]
    yield Table({"Exhibit": 1, "SHA-256": 3.1}, rows)


def _exhibit(clip: Clip) -> Table:
    rate = clip.frame_rate_override or clip.frame_rate
    picture = [
        f"{clip.width} by {clip.height} pixels",
        clip.codec,
        rate and f"{rate:.4g} frames a second",
        clip.duration and f"{elapsed(clip.duration)} long as the file states it",
    ]
    return facts(
        {
            "Exhibit reference": clip.exhibit_reference or "None was given",
            "Source": clip.source,
            "File": f"{clip.file.name or 'No name'} ({clip.file.size_bytes:,} bytes)",
            "SHA-256": clip.file.sha256,
            "Checked on arrival": clip.expected_sha256 and "It matched the SHA-256 that the uploader gave.",
            "Picture": ", ".join(each for each in picture if each),
            "Times": f"Counted from the first frame. {clip.timing.detail if clip.timing else ''}",
            "Clock": _clock(clip),
            "Uploaded": f"{moment(clip.created_at)}, as clip {clip.id}",
        }
    )


def _clock(clip: Clip) -> str:
    if clip.recorder_start is None:
        return "The recorder's time was not given, so there are no times of day."
    shown, error = f"The recorder showed {clip.recorder_start} at the first frame.", clip.clock_error_seconds
    if error is None:
        return f"{shown} Its error was not given, so clock times are uncorrected."
    if not error:
        return f"{shown} It was found to be right."
    return (
        f"{shown} It was {abs(error):,.10g} s {'fast' if error > 0 else 'slow'}. Clock times allow for that."
    )


def _quality(dossier: Dossier, look: Look) -> list[str]:
    reach, name = look.reach, f"{dossier.clip_names[look.clip.id]}\n" * (len(dossier.clips) > 1)
    face = faces_named(look.face_ids) or "None chosen"
    measures = _measures(reach.conditions) if reach.conditions else ["n/a"] * 5
    return [name + stretch(reach.start, reach.end), face, *measures, f"{reach.seconds_unread:.2f} s"]


def _measures(seen: Conditions) -> list[str]:
    heights = f"{seen.lip_height_px:.1f} px", f"{seen.true_lip_height_px:.1f} px"
    return [*heights, f"{seen.pictures_per_second:.1f}", f"{seen.noise:.0%}", f"{seen.turn_degrees:.0f}°"]
