import pytest

from famsql.sql import dialects
from famsql.sql.query import Query, compose, union_all


def test_parts_keep_their_parameters_and_cannot_overwrite_each_others():
    one, other = (Query("SELECT $p", {"p": value}) for value in (1, 2))
    assert union_all([one, one]).parameters == {"p": 1}
    with pytest.raises(ValueError, match="different values"):
        compose("$one UNION $other", one=one, other=other)


def test_a_translation_keeps_the_names_of_temporary_tables():
    for one, other in ((7, 0), (0, 7), (12, 1), (3, 3)):
        sql = f"SELECT 'famsql_temporary_01' FROM famsql_temporary_{one} UNION SELECT a FROM famsql_temporary_{other}"
        assert dialects.translate(sql, "sqlite") == sql
