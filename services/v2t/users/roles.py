from enum import StrEnum


class Role(StrEnum):
    """Highest first."""

    ADMIN = "admin"
    INVESTIGATOR = "investigator"
    VIEWER = "viewer"
