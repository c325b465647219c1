"""Every way to spoil one value in plain data."""

from copy import deepcopy

JUNK = [None, True, -1, 10**5000, 1.5, float("nan"), "", "x\ud800", "{0}", [], [[]], {}, {1: {}}]


def mangled(data):
    """Copies of the data, each with one value replaced. Of a list, only the last item is."""
    for path in _paths(data):
        for junk in JUNK:
            copy = holder = deepcopy(data)
            for key in path[:-1]:
                holder = holder[key]
            holder[path[-1]] = junk
            yield copy


def _paths(data):
    keys = data if isinstance(data, dict) else [-1] if isinstance(data, list) and data else []
    for key in keys:
        yield (key,)
        yield from ((key, *rest) for rest in _paths(data[key]))
