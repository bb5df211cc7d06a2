"""Whisper (Radford et al. 2022), run by CTranslate2 on one window of sound at a time."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import ctranslate2
import numpy as np
from joblib import cpu_count
from safetensors import SafetensorError
from tokenizers import Tokenizer

from v2t_models.arrays import Integers
from v2t_models.drafting.conversion import convert
from v2t_models.drafting.log_mel import HOP, log_mel
from v2t_models.drafting.segments import Segment
from v2t_models.drafting.weights import TOKENIZER, unusable_model
from v2t_models.video.sound import SAMPLE_RATE

_TICK = 0.02
"""Seconds between one time token and the next."""
_NO_SPEECH, _LEAST_LOG_PROBABILITY, _MOST_COMPRESSION = 0.6, -1.0, 2.4
"""The paper's signs of silence, and of a decoder that repeats itself (section 4.5)."""
_GUESS = 0.25
"""A confidence. What Whisper makes of knocks and bangs falls below it."""


class Whisper:
    def __init__(self, folder: Path) -> None:
        with TemporaryDirectory() as converted:
            try:
                self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
                ids = self._tokenizer.get_vocab()
                convert(folder, sorted(ids, key=ids.__getitem__), Path(converted))
            except (KeyError, ValueError, SafetensorError) as error:
                raise unusable_model("is damaged, or is not in the form that OpenAI publishes") from error
            self._model = ctranslate2.models.Whisper(converted, intra_threads=cpu_count())
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._prompt = [ids[token] for token in ("<|startoftranscript|>", *task)]
        self._first_tick = ids["<|0.00|>"]

    def hear(self, sound: Integers) -> list[Segment]:
        """English, in up to 30 seconds. No earlier text is given as a prompt, since that spreads errors."""
        features = log_mel(sound, self._model.n_mels)[None]
        encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
        (result,) = self._model.generate(
            encoded, [self._prompt], return_scores=True, return_no_speech_prob=True
        )
        silent = result.no_speech_prob > _NO_SPEECH and result.scores[0] < _LEAST_LOG_PROBABILITY
        spans = list(self._spans(result.sequences_ids[0], len(sound) / SAMPLE_RATE))
        if silent or not spans:
            return []
        said = [token for _, _, tokens in spans for token in tokens]
        (aligned,) = self._model.align(encoded, self._prompt, [said], len(sound) // HOP)
        chances = np.split(aligned.text_token_probs, np.cumsum([len(tokens) for _, _, tokens in spans])[:-1])
        return [self._segment(*span, each.tolist()) for span, each in zip(spans, chances, strict=True)]

    def _spans(self, tokens: Sequence[int], seconds: float) -> Iterator[tuple[float, float, list[int]]]:
        """The text between each pair of times. Text that is left open runs to the end of the sound."""
        start, said = 0.0, list[int]()
        for token in [*tokens, self._first_tick + round(seconds / _TICK)]:
            if token < self._first_tick:
                said.append(token)
                continue
            end = min((token - self._first_tick) * _TICK, seconds)
            if said and end > start:
                yield start, end, said
            start, said = end, []

    def _segment(self, start: float, end: float, tokens: list[int], chances: list[float]) -> Segment:
        text = " ".join(self._tokenizer.decode(tokens).split())
        confidence = round(geometric_mean(max(each, 1e-9) for each in chances), 3)
        repeats = len(text) > _MOST_COMPRESSION * len(zlib.compress(text.encode()))
        if repeats or confidence < _GUESS or not any(map(str.isalnum, text)):
            return Segment(start, end, "[inaudible]", 0.0)
        return Segment(start, end, text, confidence)
