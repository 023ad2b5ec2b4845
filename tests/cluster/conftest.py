import pytest
import servers
from helpers import PROJECT, missing

import famsql


class Folder:
    """One in HDFS, reached with Hadoop's own client and nothing of famsql's."""

    def __init__(self, session, uri):
        self.uri, self.hadoop = uri, session._jvm.org.apache.hadoop.fs
        self.files = self.path("").getFileSystem(session._jsc.hadoopConfiguration())
        self.files.mkdirs(self.path(""))

    def __truediv__(self, name):
        return f"{self.uri}/{name}"

    def path(self, name):
        return self.hadoop.Path(self / name)

    def put(self, local, name=None):
        self.files.copyFromLocalFile(
            False, True, self.hadoop.Path(str(local.absolute())), self.path(name or local.name)
        )
        return self / (name or local.name)

    def write(self, name, content):
        file = self.files.create(self.path(name))
        file.write(content if isinstance(content, bytes) else content.encode())
        file.close()
        return self / name

    def read(self, name):
        return bytes(self.files.open(self.path(name)).readAllBytes())

    def names(self, name=""):
        listed = self.files.listStatus(self.path(name)) if self.files.exists(self.path(name)) else []
        return sorted(status.getPath().getName() for status in listed)

    def mode(self, name):
        return self.files.getFileStatus(self.path(name)).getPermission().toShort()

    def chmod(self, name, mode):
        self.files.setPermission(self.path(name), self.hadoop.permission.FsPermission(f"{mode:o}"))


@pytest.fixture(scope="session")
def cluster(java, tmp_path_factory):
    if not servers.HADOOP_JARS.is_dir():
        missing("HDFS's servers are not there; `make test-cluster` fetches them")
    with servers.cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture(scope="session")
def session(cluster):
    from pyspark.sql import SparkSession

    assert SparkSession.getActiveSession() is None, "Run these tests apart from the others that use Spark."
    quiet = {"spark.log.level": "OFF", "spark.ui.showConsoleProgress": "false"}
    with SparkSession.builder.master(cluster.master).config(map=cluster.conf | quiet).getOrCreate() as shared:
        yield shared


@pytest.fixture
def hdfs(cluster, session, tmp_path):
    return Folder(session, f"{cluster.hdfs}/{tmp_path.name}")


@pytest.fixture
def opened(session):
    return lambda store=None: famsql.open(store, spark=session)


@pytest.fixture
def private(cluster):
    return cluster.private or pytest.skip(
        "this machine allows no mount namespace, so the worker has no disk of its own"
    )


@pytest.fixture(scope="session")
def home(cluster, session):
    """The sample, in input/, and a store of it that no test changes."""
    folder = Folder(session, f"{cluster.hdfs}/home")
    famsql.open(folder / "store", spark=session).load(folder.put(PROJECT / "input"))
    return folder


@pytest.fixture
def stored(home, opened):
    with opened(home / "store") as family:
        yield family
