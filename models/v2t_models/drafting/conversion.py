"""From Whisper's published weights to CTranslate2's format. Its own converter would need PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

from v2t_models.arrays import Floats
from v2t_models.drafting.weights import CONFIG, GENERATION, WEIGHTS

_SIZES = "encoder_layers", "encoder_attention_heads", "decoder_layers", "decoder_attention_heads"

_Tensors = dict[str, Floats]


def convert(source: Path, vocabulary: Sequence[str], target: Path) -> None:
    """Write the model in the folder `source` to the folder `target`, with 8-bit weights."""
    config, generation = (json.loads((source / name).read_bytes()) for name in (CONFIG, GENERATION))
    spec = WhisperSpec(*(config[size] for size in _SIZES))
    _fill(spec, load_file(source / WEIGHTS))
    spec.register_vocabulary(vocabulary)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize("int8_float32")
    spec.save(str(target))


def _fill(spec: Any, tensors: _Tensors) -> None:
    """Tensors are taken out as they are used, so that none is held twice."""
    _linear(spec.encoder.conv1, tensors, "model.encoder.conv1")
    _linear(spec.encoder.conv2, tensors, "model.encoder.conv2")
    embeddings = tensors.pop("model.decoder.embed_tokens.weight")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    for stack, name in (spec.encoder, "model.encoder"), (spec.decoder, "model.decoder"):
        stack.position_encodings.encodings = tensors.pop(f"{name}.embed_positions.weight")
        _norm(stack.layer_norm, tensors, f"{name}.layer_norm")
        for number, layer in enumerate(stack.layer):
            _layer(layer, tensors, f"{name}.layers.{number}")


def _layer(spec: Any, tensors: _Tensors, name: str) -> None:
    _attention(spec.self_attention, tensors, f"{name}.self_attn", "qkv")
    if hasattr(spec, "attention"):
        _attention(spec.attention, tensors, f"{name}.encoder_attn", "q", "kv")
    _norm(spec.ffn.layer_norm, tensors, f"{name}.final_layer_norm")
    _linear(spec.ffn.linear_0, tensors, f"{name}.fc1")
    _linear(spec.ffn.linear_1, tensors, f"{name}.fc2")


def _attention(spec: Any, tensors: _Tensors, name: str, *fused: str) -> None:
    """Each of `fused` has the initials of projections that read one input, and so are stacked."""
    tensors[f"{name}.k_proj.bias"] = np.zeros_like(tensors[f"{name}.q_proj.bias"])  # Keys have none.
    for linear, projections in zip(spec.linear, [*fused, ["out"]], strict=True):
        _linear(linear, tensors, *(f"{name}.{each}_proj" for each in projections))
    _norm(spec.layer_norm, tensors, f"{name}_layer_norm")


def _linear(spec: Any, tensors: _Tensors, *names: str) -> None:
    spec.weight = np.concatenate([tensors.pop(f"{name}.weight") for name in names])
    spec.bias = np.concatenate([tensors.pop(f"{name}.bias") for name in names])


def _norm(spec: Any, tensors: _Tensors, name: str) -> None:
    spec.gamma, spec.beta = tensors.pop(f"{name}.weight"), tensors.pop(f"{name}.bias")
