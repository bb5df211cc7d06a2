"""The studies by name, and what all of them do first and last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits

from v2t_models.errors import InputError
from v2t_models.evaluation.footage import Footage
from v2t_models.evaluation.trial import Fold, random_folds, require_mixtures, talker_folds
from v2t_models.language.text import some_of
from v2t_models.progress import Progress, unreported
from v2t_models.recipe import Recipe, named_recipe
from v2t_models.studies.enrolment import study_enrolment
from v2t_models.studies.features import study_features
from v2t_models.studies.findings import Findings, write_table
from v2t_models.studies.plot import write_plot
from v2t_models.studies.resolution import study_resolution
from v2t_models.studies.tracking import study_tracking
from v2t_models.studies.views import study_views


@dataclass(frozen=True)
class _Study:
    run: Callable[[Footage, Recipe, Sequence[Fold], Progress], Findings]
    recipe: str
    """The default."""
    needs_mixtures: bool = True
    pools: bool = False


STUDIES = {
    "features": _Study(study_features, "visemes", pools=True),
    "resolution": _Study(study_resolution, "bear-2014"),
    "views": _Study(study_views, "word-phones"),
    "tracking": _Study(study_tracking, "word-phones", needs_mixtures=False),
    "enrolment": _Study(study_enrolment, "word-phones", needs_mixtures=False),
}


@dataclass(frozen=True)
class Report:
    findings: Findings
    footage: str
    """What the figures were measured on, in a few words."""

    def write(self, table: Path, plot: Path) -> None:
        write_table(self.findings, self.footage, table)
        write_plot(self.findings, self.footage, plot)


def run_study(
    name: str, footage: Footage, folds: int, recipe_name: str | None = None, progress: Progress = unreported
) -> Report:
    """Where there are several talkers, each is a fold."""
    study, talkers = STUDIES[name], list(footage.places)
    recipe = named_recipe(recipe_name or study.recipe)
    if study.needs_mixtures:
        require_mixtures(recipe, f"The study of {name}")
    if len(talkers) > 1 and not study.pools:
        detail = f"The study of {name} is of one talker. Choose one of {some_of(talkers)} with --talker."
        raise InputError("talker_not_chosen", detail)
    if len(talkers) > 1:
        splits, over = list(talker_folds(footage).values()), f"{len(talkers)} talkers left out in turn"
    else:
        splits, over = random_folds(len(footage.takes), folds, recipe.seed), f"{folds} folds"
    with threadpool_limits(1):
        findings = study.run(footage, recipe, splits, progress)
    clips = f"{len(footage.takes)} {'synthetic ' * footage.synthetic}clips"
    return Report(findings, f"{'simulated from ' * findings.simulated}{clips}, {over}, recipe {recipe.base}")
