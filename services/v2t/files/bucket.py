"""A client for the one endpoint that the settings name, and its errors."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import boto3
import botocore.session
from botocore.config import Config
from botocore.configprovider import BOTOCORE_DEFAUT_SESSION_VARIABLES
from botocore.exceptions import BotoCoreError, ClientError

from v2t.files.faults import StoreUnavailableError
from v2t.settings import Settings

_FULL = {"QuotaExceeded", "InsufficientCapacity", "XMinioStorageFull", "XMinioAdminBucketQuotaExceeded"}


def client_for(settings: Settings) -> Any:
    """It heeds no AWS_ variable but AWS_CA_BUNDLE, no file in ~/.aws, and no proxy.

    Those could send requests, or reports on them, to another host.
    """
    unheeded = {
        name: (None, None, os.devnull if name.endswith("_file") else default, convert)
        for name, (_, _, default, convert) in BOTOCORE_DEFAUT_SESSION_VARIABLES.items()
        if name != "ca_bundle"
    }
    session = boto3.Session(
        settings.store_access_key,
        settings.store_secret_key,
        region_name=settings.store_region,
        botocore_session=botocore.session.Session(unheeded),
    )
    config = Config(
        proxies={},
        s3={"addressing_style": "path"},
        connect_timeout=5,
        read_timeout=60,
        retries={"mode": "standard", "total_max_attempts": 3},
        max_pool_connections=50,
        request_checksum_calculation="when_required",  # Many servers lack the newer checksums.
        response_checksum_validation="when_required",
    )
    return session.client("s3", endpoint_url=settings.store_endpoint, config=config)


@contextmanager
def translated() -> Iterator[None]:
    """Raise what a folder would. A missing bucket is an outage, and not the loss of every file."""
    try:
        yield
    except ClientError as error:
        code, status = (
            error.response["Error"].get("Code"),
            error.response["ResponseMetadata"]["HTTPStatusCode"],
        )
        if code in ("NoSuchKey", "NoSuchUpload"):
            raise FileNotFoundError(errno.ENOENT, "The store has no such file") from None
        if code in _FULL or status == 507:
            raise OSError(errno.ENOSPC, "The store is full") from None
        raise StoreUnavailableError(f"The file store refused a request: {code}.") from error
    except BotoCoreError as error:
        raise StoreUnavailableError(f"The file store is not available: {error}") from error
