"""Refusing at once what would bring a large pedigree to Spark's driver."""

from famsql import limits
from famsql.engines import refusals
from famsql.store.session import Session


def admit_everyone(session: Session, *, or_a_group: bool) -> None:
    """Before work that fetches all people and links. `or_a_group` says that the command can do with fewer."""
    known = session.metadata
    if not session.engine.is_local and (size := max(known.links, known.people)) > limits.SPARK_DRIVER_LINKS:
        raise refusals.too_much_for_the_driver(
            f"all {size:,} {'links' if size == known.links else 'people'}", or_a_group
        )
