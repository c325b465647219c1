"""The heuristic's numbers that differ between editions. Values are in units of supply.

A name that ends `_when_poor` or `_in_reach` is scaled by the seat's `poverty` or `reach`, and one
that ends `_by_rivals` by how many more than two opponents are alive.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # An Action card is kept until playing it would gain more than this.
    patience: float = 0.5
    patience_when_poor: float = -0.2
    patience_by_rivals: float = 0.0

    # What playing an effect gains.
    draw: float = 1.1
    steal: float = 0.8
    spoil: float = 0.4
    push: float = -0.7
    push_leader: float = 2.9
    dash: float = 2.1
    dash_in_reach: float = 1.0
    dash_when_poor: float = 0.3

    # How much of an opponent's lost card is our gain.
    rob: float = 0.0
    rob_leader: float = 0.8
    rob_poor: float = 0.2
    rob_rich: float = 0.0
    rob_rival: float = 0.9

    # Advancing beats staying if these add up to at least 0.
    advance: float = 1.4
    advance_in_reach: float = 0.9
    advance_when_poor: float = -0.7
    advance_by_row: float = 0.5
    advance_by_rivals: float = 0.3
    advance_when_chased: float = 1.2
    advance_when_richest: float = 0.0
    advance_by_round: float = 0.3

    # The least loss that a reaction is spent on.
    worth_a_reaction: float = 0.6
    # How much dearer supply is to a seat that has none.
    thirst: float = 1.5
