"""The store that the settings name."""

import re
import sys

from v2t.files.folder_store import FolderStore
from v2t.files.store import Store
from v2t.settings import BUCKET_SETTINGS, Settings
from v2t_models.errors import InputError

_BUCKET = re.compile(r"s3://(?P<bucket>[\w.-]+)(/(?P<prefix>[^?#]*))?", re.ASCII)
_ENDPOINT = re.compile(r"https?://[a-z0-9.:\[\]-]+/?", re.IGNORECASE)


def open_store(settings: Settings) -> Store:
    """Nothing is assumed of a bucket, as a guess could send footage to the wrong host."""
    missing = [f"V2T_{name.upper()}" for name in BUCKET_SETTINGS if not getattr(settings, name)]
    if len(missing) == len(BUCKET_SETTINGS):
        return FolderStore(settings.folder("files"))
    if missing:
        raise InputError("bad_setting", f"An S3 store also needs {' and '.join(missing)}.")
    if not (url := _BUCKET.fullmatch(settings.store_url or "")):
        raise InputError("bad_setting", "V2T_STORE_URL is not of the form s3://BUCKET or s3://BUCKET/PREFIX.")
    if not _ENDPOINT.fullmatch(settings.store_endpoint or ""):
        raise InputError(
            "bad_setting", "V2T_STORE_ENDPOINT is not of the form https://HOST or https://HOST:PORT."
        )
    if sys.platform != "linux":
        raise InputError(
            "bad_setting", "An S3 store needs Linux, for local copies that end with their process."
        )
    from v2t.files.s3_store import S3Store  # boto3 is slow to load.

    prefix = (url["prefix"] or "").strip("/")
    try:
        return S3Store(settings, url["bucket"], prefix and f"{prefix}/")
    except ValueError as error:
        raise InputError("bad_setting", f"V2T_STORE_ENDPOINT or V2T_STORE_REGION: {error}") from None
