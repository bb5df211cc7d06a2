"""What the commands that use the database do first."""

import logging

from pydantic import ValidationError
from sqlalchemy.exc import ArgumentError, OperationalError

from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t_migrations.schema import require_current, upgrade
from v2t_models.errors import InputError


def start(*, migrate: bool = False) -> Runtime:
    """Connect to what the settings name, and make sure of its schema."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for name in ("v2t", "v2t_api", "v2t_worker", "v2t_cli", "uvicorn.access"):
        logging.getLogger(name).setLevel(logging.INFO)
    try:
        runtime = Runtime(Settings())
        (upgrade if migrate else require_current)(runtime.engine)
    except ValidationError as error:
        faults = (f"V2T_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise InputError("bad_setting", "; ".join(faults)) from None
    except ArgumentError:
        raise InputError("bad_setting", "V2T_DATABASE_URL is not a postgresql:// or sqlite:// URL.") from None
    except OperationalError as error:
        raise InputError("unavailable", f"The database is not available: {error.orig}") from None
    return runtime
