"""Marks for a test that is not to run on both databases in the usual way."""

import pytest

on_sqlite = pytest.mark.parametrize("database_url", [None])
"""For one that cannot depend on which database it has."""
embedded_and_deployed = pytest.mark.parametrize(
    ("database_url", "store_settings"), [("sqlite", "folder"), ("postgres", "s3")], indirect=True
)
