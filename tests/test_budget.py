from reader.budget import ENTRY_BYTES, Budget, Memo


def test_tables_share_one_limit_and_keep_what_is_common():
    budget = Budget(100 * (ENTRY_BYTES + 40))
    one, other = (Memo(str, budget, lambda _: 40) for _ in range(2))
    made = []
    for key in range(1000):
        assert one[key] == other[key] == str(key)
        assert len(one) + len(other) <= 101
        made.append("common" not in one)
        one["common"]
    assert sum(made) < 6  # of about 40 overdrafts
    budget.release()
    assert not one and not other
