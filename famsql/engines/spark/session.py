"""Starts Spark without its log output, or joins the Spark session that is already running."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from famsql.engines.base import Settings, physical_memory
from famsql.errors import StoreError
from famsql.files.temporary import process_scratch
from famsql.text import first_line

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_SQL_SETTINGS = {
    # The defaults, 100 levels and a million rows, would fail deep or wide pedigrees.
    "spark.sql.cteRecursionLevelLimit": "-1",
    "spark.sql.cteRecursionRowLimit": "-1",
    # Otherwise ${x} in a user's string literal is replaced.
    "spark.sql.variable.substitute": "false",
    # Inferring filters across a union of cached frames can crash the optimizer with "key not found".
    "spark.sql.constraintPropagation.enabled": "false",
    # A result that is meant to be one file stays one.
    "spark.sql.files.maxRecordsPerFile": "0",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",  # the default does not say that it is in UTC
    # Half a file must never pass for a family.
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    # A cached file system keeps the umask of whoever opened it first.
    "fs.file.impl.disable.cache": "true",
}
# Hash joins of ids take half the time of sorting them. They cannot spill, and a cluster's executors may be small.
_ON_ONE_MACHINE = {
    "spark.sql.join.preferSortMergeJoin": "false",
    "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold": "128m",
}
_NEEDS_JAVA = "Spark needs Java 17 or later. Install it (on Debian, openjdk-17-jre-headless), or set JAVA_HOME."


def start(settings: Settings) -> "SparkSession":
    """Return a session for famsql alone, so that its views and settings do not affect the caller's."""
    try:
        from pyspark.sql import SparkSession
    except ImportError:
        raise StoreError('Spark needs pyspark. In famsql\'s folder, run: pip install ".[spark]"') from None
    shared = settings.spark or SparkSession.getActiveSession() or _launch(settings)
    if not hasattr(shared, "_jsparkSession"):
        raise StoreError("famsql needs a classic SparkSession, with a JVM on the driver, and not Spark Connect.")
    session = SparkSession(shared.sparkContext, shared._jsparkSession.cloneSession())
    # Making a session makes it the default one too.
    SparkSession(shared.sparkContext, shared._jsparkSession)
    for name, value in (_SQL_SETTINGS | (_ON_ONE_MACHINE if is_on_one_machine(session) else {})).items():
        session.conf.set(name, value)
    session.conf.set("fs.permissions.umask-mode", f"{_umask(session):03o}")
    return session


def is_on_one_machine(session: "SparkSession") -> bool:
    """Return whether the driver does the executors' work. In `local-cluster` they are separate processes."""
    return str(session.sparkContext.master).partition("[")[0] == "local"


def _umask(session: Any) -> int:
    """Return the stricter of the user's umask and the one that Hadoop has of its own."""
    user_umask = os.umask(0o077)
    os.umask(user_umask)
    configuration = session._jsparkSession.sessionState().newHadoopConf()
    return user_umask | int(session._jvm.org.apache.hadoop.fs.permission.FsPermission.getUMask(configuration).toShort())


def _launch(settings: Settings) -> "SparkSession":
    from pyspark.sql import SparkSession

    options = {"spark.app.name": "famsql", "spark.ui.showConsoleProgress": "false"}
    options["spark.sql.warehouse.dir"] = (process_scratch() / "warehouse").as_uri()  # not the current folder
    if "PYSPARK_GATEWAY_PORT" not in os.environ:  # spark-submit has started Java and chosen the master
        java_home = os.environ.get("JAVA_HOME")
        if not shutil.which(os.path.join(java_home, "bin", "java") if java_home else "java"):
            raise StoreError(_NEEDS_JAVA)
        options |= _launch_options(settings)
    options |= settings.conf
    logging.getLogger("SQLQueryContextLogger").disabled = True
    logging.getLogger("py4j").addHandler(logging.NullHandler())
    try:
        with _java_output_hidden():
            session = SparkSession.builder.config(map=dict(options)).getOrCreate()
    except KeyboardInterrupt as interrupt:
        _stop_starting_java(interrupt)
        raise
    except Exception as error:
        if "JAVA_GATEWAY_EXITED" in str(error):
            raise StoreError(f"Spark did not start. Check --master and --conf. {_NEEDS_JAVA}") from error
        raise StoreError(f"Spark did not start: {java_reason(error)}. Check --master and --conf.") from error
    session.sparkContext.setLogLevel(options.get("spark.log.level", "OFF"))
    return session


def _stop_starting_java(interrupt: KeyboardInterrupt) -> None:
    """End a half-started JVM, which would run for ever. Only pyspark's interrupted stack frame knows the process."""
    for frame, _ in traceback.walk_tb(interrupt.__traceback__):
        if isinstance(java := frame.f_locals.get("proc"), subprocess.Popen):
            java.terminate()


def _launch_options(settings: Settings) -> dict[str, str]:
    master = settings.master or settings.conf.get("spark.master") or f"local[{settings.threads or '*'}]"
    memory = settings.memory_limit or min(8 << 30, (physical_memory() or 8 << 30) // 2)
    options = {"spark.master": master, "spark.driver.memory": f"{memory >> 20}m"}
    if master.startswith("local"):
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        # On one machine nothing needs to listen to the network.
        options |= {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1"}
        options["spark.local.dir"] = str(process_scratch())  # what spills is for this user alone
        options["spark.sql.shuffle.partitions"] = str(4 * (settings.threads or os.cpu_count() or 2))
    return options


@contextmanager
def _java_output_hidden() -> Iterator[None]:
    """Redirect standard error while Java starts. Java keeps that stream, and logs there before any setting applies."""
    sys.stderr.flush()
    terminal = os.dup(2)
    with tempfile.TemporaryFile() as hidden:
        os.dup2(hidden.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


def java_reason(error: BaseException) -> str:
    """Return the innermost Java exception's message. The outer ones only say that a job failed."""
    cause = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
    if cause is None:
        return first_line(error)
    while (deeper := cause.getCause()) is not None:
        cause = deeper
    return first_line(Exception(cause.getMessage() or cause.toString())).partition(" SQLSTATE")[0].rstrip(".")
