from reader.budget import ENTRY_BYTES, Budget, Memo


def test_tables_share_one_limit_and_keep_what_came_first():
    budget = Budget(100 * (ENTRY_BYTES + 40))
    one, other = (Memo(str, budget, lambda _: 40) for _ in range(2))
    for key in range(1000):
        assert one[key] == other[key] == str(key)
        assert len(one) + len(other) <= 101
    assert 0 in one
    budget.release()
    assert not one and not other
