import json

from hypothesis import given
from hypothesis import strategies as st

from projections.views.patches import changes
from tests.support.patches import patch

LEAVES = st.none() | st.integers(2, 5) | st.sampled_from(["a", "b"])
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(st.sampled_from("xy"), inner),
)


@given(VALUES, VALUES)
def test_the_changes_turn_one_value_into_the_other(old, new):
    copy = json.loads(json.dumps({"view": old}))
    patch(copy, json.loads(json.dumps(changes({"view": old}, {"view": new}))))
    assert copy == {"view": new}


def test_a_list_that_rolls_on_is_not_sent_again():
    lines = [{"seq": seq} for seq in range(101)]
    assert changes({"ledger": lines[:-1]}, {"ledger": lines[1:]}) == [
        (("ledger", 0), 1, []),
        (("ledger", 99), 0, [{"seq": 100}]),
    ]
