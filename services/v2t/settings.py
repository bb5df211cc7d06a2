"""What an operator can set, through variables that start with V2T_."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import (
    Field,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from v2t.urls import is_safe_url
from v2t.users.roles import Role

BUCKET_SETTINGS = ("store_url", "store_endpoint", "store_access_key", "store_secret_key")
"""An S3 store needs them all, and a folder none."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="V2T_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    home: Path = user_data_path("v2t")
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    store_url: str | None = None
    store_endpoint: str | None = Field(default=None, repr=False)
    store_access_key: str | None = Field(default=None, repr=False)
    store_secret_key: str | None = Field(default=None, repr=False)
    store_region: str = "us-east-1"
    cache_bytes: PositiveInt = 20 * 2**30
    max_upload_bytes: PositiveInt = 16 * 2**30
    max_open_uploads: PositiveInt = 1000
    max_attempts: PositiveInt = 5
    lease_seconds: float = Field(default=20, ge=2)
    sweep_seconds: PositiveFloat = 5
    webhook_allow_http: bool = False
    webhook_ca_file: Path | None = None
    webhook_timeout_seconds: PositiveFloat = 15
    whisper_model: str | None = None
    session_hours: float = Field(default=8, gt=0, le=24 * 30)
    oidc_issuer: str | None = None
    oidc_audience: str | None = None
    oidc_jwks: str | None = None
    oidc_role_claim: str = "v2t_role"
    oidc_roles: Annotated[dict[str, Role], NoDecode] = Field(default={role.value: role for role in Role})
    requests_per_minute: PositiveInt = 120_000
    failures_per_hour: PositiveInt = 1000
    max_unfinished_jobs: PositiveInt = 10_000
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = Field(default=[])
    metrics_token: str | None = Field(default=None, min_length=32, repr=False)
    drain_seconds: NonNegativeInt = 0
    shutdown_seconds: NonNegativeInt = 8

    @field_validator("oidc_issuer", "oidc_jwks")
    @classmethod
    def _safe(cls, value: str | None, field: ValidationInfo) -> str | None:
        is_file = field.field_name == "oidc_jwks" and "://" not in str(value)
        if value and not is_file and not is_safe_url(value):
            raise ValueError("it must start with https://")
        return value

    @field_validator("oidc_audience")
    @classmethod
    def _with_issuer(cls, audience: str | None, field: ValidationInfo) -> str | None:
        if "oidc_issuer" in field.data and bool(audience) != bool(field.data["oidc_issuer"]):
            raise ValueError("set it and V2T_OIDC_ISSUER together")
        return audience

    @field_validator("oidc_roles", mode="before")
    @classmethod
    def _pairs(cls, value: object) -> object:
        """From `VALUE=ROLE,VALUE=ROLE`."""
        if not isinstance(value, str):
            return value
        pairs = (each.rpartition("=") for each in value.split(",") if each.strip())
        return {(name or role).strip(): role.strip() for name, _, role in pairs}

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _list(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    def folder(self, name: str) -> Path:
        """A folder of the home that only this user can enter, made if it is missing."""
        home = self.home.expanduser().resolve()
        for folder in (home, home / name):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return home / name
