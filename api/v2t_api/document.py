"""What the OpenAPI document needs beyond what FastAPI writes."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic.json_schema import models_json_schema

from v2t_api.problems import Problem


def complete_document(app: FastAPI) -> None:
    write = app.openapi

    @cache
    def completed() -> dict[str, Any]:
        document = write()
        _, problem = models_json_schema(
            [(Problem, "validation")], ref_template="#/components/schemas/{model}"
        )
        document["components"]["schemas"] |= problem["$defs"]
        _tuples_as_lists(document)
        return document

    app.openapi = completed  # type: ignore[method-assign]


def _tuples_as_lists(node: object) -> None:
    """A box or a point is a list of one type and a fixed length. Many tools misread `prefixItems`."""
    if isinstance(node, dict) and (items := node.get("prefixItems")) and items.count(items[0]) == len(items):
        node["items"] = node.pop("prefixItems")[0]
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            _tuples_as_lists(child)
