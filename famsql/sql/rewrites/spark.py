"""Rewrites the casts and functions of a user's query that have another meaning on Spark than in DuckDB."""

import re

from sqlglot import exp

from famsql.sql.dialects import filled, untranslatable

# Spark's cast cuts decimals off. DuckDB's rounds, and takes a float's half to the even number.
_ROUNDED = "CASE WHEN typeof($value) IN ('double', 'float') THEN bround($exact) ELSE round($exact) END"


def rewritten(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.Cast() if node.to.is_type(*exp.DataType.INTEGER_TYPES):
            exact = type(node)(this=node.this.copy(), to=exp.DataType.build("DECIMAL(38, 18)"))
            node.set("this", filled(_ROUNDED, value=node.this, exact=exact))
        case exp.Log() if not node.expression:
            return filled("log10($value)", value=node.this)
        case exp.Substring() if node.text("start") == "0":
            raise untranslatable("the first character of a text is number 1, and not 0")
        case exp.RegexpReplace() if node.text("modifiers") != "g" or re.search(r"[\\$]", node.text("replacement")):
            raise untranslatable("regexp_replace needs just the option 'g' here, and no \\ or $ in the replacement")
    return node
