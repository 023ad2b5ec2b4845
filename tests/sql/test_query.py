import pytest

from famsql.sql.query import Query, compose, union_all


def test_parts_keep_their_parameters_and_cannot_overwrite_each_others():
    one, other = (Query("SELECT $p", {"p": value}) for value in (1, 2))
    assert union_all([one, one]).parameters == {"p": 1}
    with pytest.raises(ValueError, match="different values"):
        compose("$one UNION $other", one=one, other=other)
