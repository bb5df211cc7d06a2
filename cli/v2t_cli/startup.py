"""What the commands that use the database do first."""

import sys

from pydantic import ValidationError
from sqlalchemy.exc import ArgumentError, OperationalError

from v2t.logs.lines import log_to
from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t_migrations.schema import head, require_current, upgrade
from v2t_models.errors import InputError


def start(*, migrate: bool = False) -> Runtime:
    """Connect to what the settings name, and make sure of its schema."""
    log_to(sys.stderr)
    try:
        runtime = Runtime(Settings())
        if "@" in (
            runtime.engine.url.host or ""
        ):  # The driver would quote the rest of the password as a host.
            raise InputError("bad_setting", "In the password of V2T_DATABASE_URL, write @ as %40.")
        (upgrade if migrate else require_current)(runtime.engine)
        runtime.revision = head()
    except ValidationError as error:
        faults = (f"V2T_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise InputError("bad_setting", "; ".join(faults)) from None
    except ArgumentError:
        raise InputError("bad_setting", "V2T_DATABASE_URL is not a postgresql:// or sqlite:// URL.") from None
    except OperationalError as error:
        raise InputError("unavailable", f"The database is not available: {error.orig}") from None
    return runtime
