"""Printing a figure beside its target."""

from collections.abc import Sequence
from math import ceil


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[ceil(share * len(values)) - 1]


def show(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else f"  [{target}: {'met' if met else 'MISSED'}]"
    print(f"  {what:<58}{figure}{verdict}", flush=True)
