"""Running a generic face model."""

import threading

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from v2t_models.arrays import Floats, Image
from v2t_models.faces.weights import face_model_folder
from v2t_models.kernel import kernel


class _Interpreters(threading.local):
    """An interpreter holds its working memory, so each thread has its own."""

    def __init__(self) -> None:
        self.loaded: dict[str, tuple[Interpreter, int, list[int]]] = {}


_interpreters = _Interpreters()


def run_network(name: str, picture: Floats) -> list[Floats]:
    """The outputs of the model file `name` for one float32 picture, (side, side, 3)."""
    if name not in _interpreters.loaded:
        _interpreters.loaded[name] = _load(name)
    interpreter, entry, exits = _interpreters.loaded[name]
    interpreter.set_tensor(entry, picture[None])
    interpreter.invoke()
    return [interpreter.get_tensor(index)[0] for index in exits]


@kernel
def as_input(rgb: Image, black: float) -> Floats:
    """With levels from `black` to 1."""
    return (rgb.ravel() * np.float32((1 - black) / 255) + np.float32(black)).reshape(rgb.shape)


def _load(name: str) -> tuple[Interpreter, int, list[int]]:
    interpreter = Interpreter(str(face_model_folder() / name), num_threads=1)
    interpreter.allocate_tensors()
    exits = [output["index"] for output in interpreter.get_output_details()]
    return interpreter, interpreter.get_input_details()[0]["index"], exits
