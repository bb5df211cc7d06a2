"""Scoring a clip with the trained networks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from v2t_models.arrays import Floats, Image
from v2t_models.features.timeline import PICTURE_STRIDE
from v2t_models.neural.architecture import logits
from v2t_models.neural.heads import Heads
from v2t_models.neural.inputs import Inputs, centre_crops, inputs_of
from v2t_models.neural.phone_gaussians import PhoneGaussians

_BLOCK, _MARGIN = 1500, 100
"""Pictures. The margin is more than the drift's window and the network can reach, so joins do not show."""


@dataclass(frozen=True)
class NeuralScorer:
    visual_scale: ClassVar[float] = 0.07

    mean_mouth: Floats
    projection: Floats
    """(pixels, components): the mouth's principal components, partly whitened."""
    members: tuple[dict[str, Floats], ...]
    heads: Heads
    priors: Floats
    """(states,): how often training showed each."""
    gaussians: PhoneGaussians

    def blocks(self, mouths: Image, parameters: Floats) -> Iterator[Floats]:
        """(frames, states) scores a minute at a time, from an observation's mouths and parameters."""
        for start in range(0, len(mouths), _BLOCK):
            first, last = max(start - _MARGIN, 0), start + _BLOCK + _MARGIN
            block = inputs_of(
                mouths[first:last],
                parameters[PICTURE_STRIDE * first : PICTURE_STRIDE * last],
                self.mean_mouth,
            )
            yield self.scores_of(block)[PICTURE_STRIDE * (start - first) :][: PICTURE_STRIDE * _BLOCK]

    def scores_of(self, inputs: Inputs) -> Floats:
        """The members' logits are averaged, which takes the geometric mean of their posteriors."""
        pictures = (centre_crops(inputs.mouths) @ self.projection)[None]
        outputs = [logits(member, pictures, inputs.parameters[None])[0] for member in self.members]
        mean = sum(outputs[1:], outputs[0]) / len(outputs)
        return self.heads.scores(mean, self.priors, self.gaussians.scores(inputs))
