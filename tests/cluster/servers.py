"""HDFS, and Spark's standalone master with one worker, all on the loopback interface."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import pyspark
from helpers import wait_for

# `make test-cluster` fetches these. pyspark 2.4.8 was the last with Hadoop's servers, and nothing else of it is used.
HADOOP_JARS = Path(sys.prefix, "hadoop", "pyspark", "jars")
_SPARK = Path(pyspark.__file__).parent
_HOST = "127.0.0.1"
_OPENED_TO_OLD_HADOOP = ("java.lang", "java.nio", "sun.nio.ch")


class Cluster(NamedTuple):
    hdfs: str
    master: str
    worker: int  # its process
    private: Path | None  # where the worker has a disk of its own, and so sees nothing of the driver's

    @property
    def conf(self):
        """One small executor for each driver, so that two drivers can run at once."""
        return {
            "spark.cores.max": "2",
            "spark.executor.memory": "1g",
            "spark.sql.shuffle.partitions": "4",
            "spark.driver.host": _HOST,
            "spark.ui.enabled": "false",
            "spark.hadoop.fs.defaultFS": self.hdfs,
            "spark.hadoop.fs.viewfs.mounttable.farm.link./all": f"{self.hdfs}/",
            "spark.hadoop.dfs.replication": "1",
        }

    @property
    def options(self):
        return ["--engine", "spark", "--master", self.master, *(f"--conf={k}={v}" for k, v in self.conf.items())]

    def kill_executors(self):
        """The worker starts new ones."""
        found = subprocess.run(["pgrep", "-P", str(self.worker)], capture_output=True, check=False).stdout.split()
        for executor in found:
            os.kill(int(executor), signal.SIGKILL)
        return len(found)


def _free_port():
    with socket.create_server((_HOST, 0)) as server:
        return server.getsockname()[1]


@contextmanager
def _serving(command, log, ready, variables=None):
    with log.open("wb") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, env=variables, start_new_session=True)
    try:
        yield process.pid, lambda: wait_for(lambda: ready in log.read_text(), f"'{ready}' in {log}")
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _hdfs(home, address):
    settings = {
        "fs.defaultFS": address,
        "hadoop.tmp.dir": home / "blocks",
        "dfs.namenode.acls.enabled": "true",
        "dfs.namenode.http-address": f"{_HOST}:0",
        "dfs.namenode.datanode.registration.ip-hostname-check": "false",
        "dfs.datanode.hostname": _HOST,
        "dfs.datanode.address": f"{_HOST}:0",
        "dfs.datanode.http.address": f"{_HOST}:0",
        "dfs.datanode.ipc.address": f"{_HOST}:0",
        "dfs.webhdfs.enabled": "false",
    }
    listed = (f"<property><name>{k}</name><value>{escape(str(v))}</value></property>" for k, v in settings.items())
    (home / "core-site.xml").write_text(f"<configuration>{''.join(listed)}</configuration>")
    (home / "hdfs-site.xml").symlink_to("core-site.xml")
    (home / "log4j.properties").write_text(
        "log4j.rootLogger=INFO,out\nlog4j.appender.out=org.apache.log4j.ConsoleAppender\n"
        "log4j.appender.out.layout=org.apache.log4j.SimpleLayout\n"
    )
    for pages in ("hdfs", "datanode", "static"):  # the servers insist on them
        (home / "webapps" / pages).mkdir(parents=True)
    opened = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED_TO_OLD_HADOOP]
    java = ["java", "-Xmx400m", *opened, "-cp", f"{home}:{HADOOP_JARS}/*"]
    name_node = [*java, "org.apache.hadoop.hdfs.server.namenode.NameNode"]
    subprocess.run([*name_node, "-format"], check=True, capture_output=True)
    yield _serving(name_node, home / "namenode.log", "Adding new storage ID")
    yield _serving([*java, "org.apache.hadoop.hdfs.server.datanode.DataNode"], home / "datanode.log", "block report")


def _spark(home, port, private):
    variables = {**os.environ, "SPARK_HOME": str(_SPARK), "SPARK_LOCAL_IP": _HOST, "SPARK_LOCAL_DIRS": str(home)}
    variables["SPARK_DAEMON_JAVA_OPTS"] = "-Dspark.master.rest.enabled=false -Dspark.deploy.maxExecutorRetries=-1"
    start, listening = _SPARK / "bin" / "spark-class", ["--host", _HOST, "--webui-port", "0"]
    master = [start, "org.apache.spark.deploy.master.Master", *listening, "--port", str(port)]
    yield _serving(master, home / "master.log", "Registering worker", variables)
    worker = [start, "org.apache.spark.deploy.worker.Worker", *listening]
    worker += ["--cores", "4", "--memory", "2g", "--work-dir", home / "work", f"spark://{_HOST}:{port}"]
    yield _serving([*_with_own_disk(private), *worker] if private else worker, home / "worker.log", "", variables)


def _with_own_disk(folder):
    """The start of a command that sees another disk there, on which there is only a stale file."""
    mount = 'mount -t tmpfs none "$0" && echo old,stale > "$0/stale.csv" && exec "$@"'
    return ["unshare", "--mount", *["--map-root-user"] * bool(os.geteuid()), "sh", "-c", mount, folder]


@contextmanager
def cluster(home):
    private = home / "private"
    private.mkdir()
    if subprocess.run([*_with_own_disk(private), "true"], capture_output=True).returncode:
        private = None
    address, port = f"hdfs://{_HOST}:{_free_port()}", _free_port()
    with ExitStack() as stack:
        starting = [stack.enter_context(one) for one in (*_spark(home, port, private), *_hdfs(home, address))]
        for _, wait_until_ready in starting:
            wait_until_ready()
        _, (worker, _), *_ = starting
        yield Cluster(address, f"spark://{_HOST}:{port}", worker, private)
