from functools import reduce
from operator import getitem


def patch(view, changes):
    """As docs/api.md tells a client to."""
    for path, *change in changes:
        holder, key = reduce(getitem, path[:-1], view), path[-1]
        if len(change) == 1:
            holder[key] = change[0]
        else:
            holder[key : key + change[0]] = change[1]
