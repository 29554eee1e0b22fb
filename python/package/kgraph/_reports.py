"""The native module's JSON reports as Python values."""

import json
from dataclasses import fields
from decimal import Decimal
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Result = TypeVar("Result", bound="DataclassInstance")


def from_report(kind: type[Result], report: str) -> Result:
    """A result whose fields are named as the report's keys. Those that it lacks are None."""
    values = json.loads(report)
    return kind(**{field.name: values.get(field.name) for field in fields(kind)})


def big(digits: str | None) -> int | None:
    # `int` alone refuses a text of more than 4,300 digits.
    return None if digits is None else int(Decimal(digits))
