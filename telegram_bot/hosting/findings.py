"""What `dudo doctor` found. The key names a macro of `templates/*/hosting_doctor.j2`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "advice", "fault"]
    key: str
    values: Mapping[str, object]


def ok(key: str, **values: object) -> Finding:
    return Finding("ok", key, values)


def advice(key: str, **values: object) -> Finding:
    return Finding("advice", key, values)


def fault(key: str, **values: object) -> Finding:
    return Finding("fault", key, values)
