"""What an operator can set, through variables that start with V2T_."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="V2T_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    home: Path = user_data_path("v2t")
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    max_upload_bytes: PositiveInt = 16 * 2**30
    max_open_uploads: PositiveInt = 1000
    max_attempts: PositiveInt = 3
    lease_seconds: float = Field(default=20, ge=2)
    sweep_seconds: PositiveFloat = 5
    webhook_allow_http: bool = False
    webhook_ca_file: Path | None = None
    webhook_timeout_seconds: PositiveFloat = 15
    whisper_model: str | None = None

    def folder(self, name: str) -> Path:
        """A folder of the home that only this user can enter, made if it is missing."""
        home = self.home.expanduser().resolve()
        for folder in (home, home / name):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return home / name
