import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from scipy.signal import stft

from v2t_models.drafting.log_mel import log_mel
from v2t_models.drafting.weights import model_folder


def test_it_matches_the_published_filters_on_another_transform():
    model_folder("openai/whisper-tiny")  # Which turns the client's telemetry off.
    published = Path(hf_hub_download("openai/whisper-tiny", "preprocessor_config.json"))
    filters = np.array(json.loads(published.read_bytes())["mel_filters"])
    sound = np.random.default_rng(0).normal(0, 3000, 480_000).astype(np.int16)
    spectra = 200 * stft(sound / 32768, nperseg=400, noverlap=240, boundary="even")[2][:, :3000]
    np.testing.assert_allclose(log_mel(sound, 80), (np.log10(filters @ abs(spectra) ** 2) + 4) / 4, atol=1e-4)
