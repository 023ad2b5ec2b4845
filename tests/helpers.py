import ast
import csv
import fcntl
import io
import json
import os
import pty
import re
import shlex
import shutil
import sqlite3
import struct
import subprocess
import sys
import tarfile
import tempfile
import termios
import time
from contextlib import chdir, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pytest

import famsql
from famsql.cli import app

PROJECT = Path(__file__).resolve().parent.parent
SHARED_DATA = PROJECT.parent / "shared" / "data"
FORMAT_1 = PROJECT / "tests" / "store" / "format_1"
FAMSQL = [sys.executable, "-m", "famsql"]

# The frozen stores of older formats have one warning that is newer than they are.
SEVERAL_WEIGHTS = ("warning", "several_values", "A3", "A3 has several values of weight, such as 12 and 14")

# The answer to the Hadoop exercise.
TWELVE_PAIRS = sorted(
    [(child, elder) for child in ("Tom", "Jone") for elder in ("Alice", "Jesse", "Mary", "Ben")]
    + [(child, elder) for child in ("Philip", "Mark") for elder in ("Alice", "Jesse")]
)
TWELVE_PAIRS_TSV = "".join(f"{a}\t{b}\n" for a, b in [("grandchild", "grandparent"), *TWELVE_PAIRS])

AWKWARD_IDS = [
    "007",
    "O'Neil",
    'say "hi"',
    "${x}",
    "$person",
    ":name",
    "a,b",
    "# 5",
    "=1+1",
    "[red]x",
    "\x1b[31mx",
    "back\\slash",
    "'; DROP TABLE people; --",
    "José",
    "贾宝玉",
    "😀",
    "ｚ",
]
AWKWARD_NAMES = [
    "<script>",
    '"]; x -> y',
    "[red]",
    "\\N",
    "贾宝玉",
    "&lt;b&gt; & co",
    "</script><img>",
    "$title",
    "a\\",
    "]",
]

# Macros whose person is a column, with their rows on the sample. Its 7 children have 26 ancestors in all, and
# 2 links each. The 3 children who are also parents have 2 ancestors each, and 2 children each.
MACROS_ON_COLUMNS = {
    "parents, ancestors_of(child)": 52,
    "parents, ancestors_of(parent)": 12,
    "parents AS link CROSS JOIN descendants_of(link.child) AS walk": 12,
    "people LEFT JOIN ancestors_of(id) AS a ON a.generation = 2": 12 + 8,
    "people, LATERAL descendants_of(id)": 26,
    "ancestors_of('Tom') AS a, ancestors_of(ancestor)": 4,
    "(SELECT DISTINCT child AS ancestor FROM parents) AS c WHERE EXISTS (FROM descendants_of(ancestor))": 3,
    "ancestors_of('Tom') AS a JOIN ancestors_of('Mark') AS b USING (ancestor)": 2,
    "ancestors_of((SELECT max(child) FROM parents))": 6,
}


def missing(reason):
    """A skip on a contributor's machine, and a failure in CI, which must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def wait_for(condition, what, seconds=120, every=0.1):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(every)
    return found


def write(text, name="family.csv"):
    """Save a file, in which ` / ` separates lines."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else (text.replace(" / ", "\n") + "\n").encode())
    return name


def write_links(links, name="links.csv"):
    quoted = ('"' + '","'.join(str(person).replace('"', '""') for person in link) + '"\n' for link in links)
    return write(("child,parent\n" + "".join(quoted)).encode(), name)


def write_gedcom(records, name="tree.ged", charset="UTF-8"):
    return write(f"0 HEAD / 1 GEDC / 2 VERS 5.5.1 / 1 CHAR {charset} / {records} / 0 TRLR", name)


def directly(engine, *statements):
    """As a user's own program would, with no famsql."""
    connect = {"duckdb": duckdb.connect, "sqlite": lambda path: sqlite3.connect(path, isolation_level=None)}[engine]
    with closing(connect(f"family.{engine}")) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def links_of(family):
    return family.sql("SELECT child, parent FROM parents").rows()


def views_of(family, views):
    return {view: family.sql(f"FROM {view}").rows() for view in views}


def unpack_format_1(engine):
    with tarfile.open(FORMAT_1 / f"{engine}.tar.xz") as archive:
        archive.extractall(filter="data")
    return f"family.{engine}"


def views_in_format_1():
    views = {view: list(map(tuple, rows)) for view, rows in json.loads((FORMAT_1 / "views.json").read_bytes()).items()}
    # The one rule that has changed for this pedigree: A4 and Kim share a parent only by A4's adoption.
    views["siblings"] = [(a, b, "adoptive" if {a, b} == {"A4", "Kim"} else kind) for a, b, kind in views["siblings"]]
    views["problems"].append(SEVERAL_WEIGHTS)
    return views | {"problems": sorted(views["problems"], key=lambda row: [(cell is None, cell) for cell in row])}


def without_root():
    """The command line, for which root has given up its right to ignore permissions."""
    if os.geteuid():
        return FAMSQL
    if not shutil.which("setpriv"):
        missing("setpriv is needed to test permissions as root")
    return ["setpriv", "--bounding-set=-dac_override", *FAMSQL]


def ids_of(family):
    return [person for (person,) in family.sql("SELECT id FROM people").rows()]


def counts_of(family):
    relations = ["people", "parents WHERE kind = 'birth'", "grandparents", "ancestors", "lineage"]
    return tuple(family.sql(f"SELECT count(*) FROM {relation}").rows()[0][0] for relation in relations)


def sibling_ladder(generations):
    """Each generation is a pair born to the pair before, so `x` has 2 ** generations paths to the top."""
    ladder = [(f"{c}{n}", f"{p}{n + 1}") for n in range(1, generations) for c in "ab" for p in "ab"]
    return [("x", "a1"), ("x", "b1"), *ladder]


def full_sib_inbreeding(matings):
    """Wright's recurrence."""
    earlier = latest = 0
    for _ in range(matings):
        earlier, latest = latest, (1 + 2 * latest + earlier) / 4
    return latest


def chain(generations):
    return [(f"p{n}", f"p{n + 1}") for n in range(generations)]


def run(*arguments, command=None, status=0, **options):
    """Run famsql, in this process unless a `command` or an option of subprocess asks for one of its own."""
    arguments = list(map(str, arguments))
    if command or options.keys() - {"input"} or any(argument.startswith("/dev/") for argument in arguments):
        done = subprocess.run([*(command or FAMSQL), *arguments], capture_output=True, encoding="utf-8", **options)
    else:
        done = _run_in_this_process(arguments, options.get("input", ""))
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def _run_in_this_process(arguments, stdin):
    contents = {"stdin": stdin.encode(), "stdout": b"", "stderr": b""}
    streams = {name: io.TextIOWrapper(io.BytesIO(its), "utf-8", "backslashreplace") for name, its in contents.items()}
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        for name, value in {**streams, "argv": ["famsql", *arguments]}.items():
            patch.setattr(sys, name, value)
        app._run_command()
    for stream in streams.values():
        stream.seek(0)
    return subprocess.CompletedProcess(arguments, ended.value.code, streams["stdout"].read(), streams["stderr"].read())


def refused(*arguments, status=2, **options):
    """The message of a command that must be refused, briefly and with nothing on standard output."""
    done = run(*arguments, status=status, **options)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) <= 2, done.stderr
    for pasted in advice_in(done.stderr):
        with in_a_copy():
            run(*arguments, *pasted, **options)
    return done.stderr


_VALUE = r"""(?:'[^']*'(?:"'"'[^']*')*|"[^"]*"|[^\s']+)"""
_WITH_VALUES = "columns|compound|missing|not-missing|ids|header|delimiter|encoding|sheet|prefix|filter"
_FLAGS = "skip-errors|append|replace|update|lossy"
_ADVICE = re.compile(
    rf"--(?:{_WITH_VALUES}) (?!one of|takes|cannot|keeps){_VALUE}(?: --skip-errors)?|--(?:{_FLAGS})(?= to)"
)


def advice_in(message):
    """The options that a message suggests, as a shell would split them."""
    return [shlex.split(found) for found in _ADVICE.findall(message)]


@contextmanager
def in_a_copy():
    with tempfile.TemporaryDirectory() as folder, chdir(shutil.copytree(".", folder, dirs_exist_ok=True)):
        yield


# For tests in which it matters that the command is another process, with locks and a Java of its own.
run_apart, refused_apart = partial(run, command=FAMSQL), partial(refused, command=FAMSQL)


def refusal(engine, *sources, **options):
    """The message of a load that must be refused, and the links that each piece of its advice then gives."""
    with famsql.open(engine=engine) as family, pytest.raises(famsql.InputError) as refused:
        family.load(*sources, **options)
    outcomes = {}
    for pasted in advice_in(refused.value.message):
        name, *rest = pasted
        keywords = {name[2:].replace("-", "_"): rest[0] if rest else True, "skip_errors": "--skip-errors" in pasted}
        with in_a_copy(), famsql.open(engine=engine) as family:
            family.load(*sources, **options | keywords)
            outcomes[" ".join(pasted)] = links_of(family)
    return refused.value.message, outcomes


def in_terminal(*arguments, status=0, colours=False, **environment):
    """What a command shows on a real terminal of 24 lines and 120 columns."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 120, 0, 0))
    inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
    variables = {**inherited, "TERM": "xterm", **environment}
    shown = b""
    with subprocess.Popen([*FAMSQL, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=variables) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    text = shown.decode().replace("\r\n", "\n")
    assert process.returncode == status, text
    return text if colours else re.sub(r"\r[^\n]*?\x1b\[K|\x1b\[[0-2]m", "", text)


@contextmanager
def shell(engine, *statements, path=None, read_only=False):
    """Another process that has a database open, as a shell would. Gives a function that runs SQL there."""
    path, mode = path or f"family.{engine}", "ro" if read_only else "rwc"
    connect = {
        "duckdb": f"duckdb.connect({path!r}, read_only={read_only})",
        "sqlite": f"sqlite3.connect('file:{path}?mode={mode}', 0, uri=True, isolation_level=None)",
    }
    program = _SHELL.format(module=connect[engine].partition(".")[0], connect=connect[engine])
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def ask(sql):
            """The rows, or the text of an error."""
            process.stdin.write(f"{sql}\n".encode())
            process.stdin.flush()
            return ast.literal_eval(process.stdout.readline().decode())

        ask.process = process
        for statement in statements:
            assert isinstance(ask(statement), list)
        yield ask


_SHELL = """
import sys, {module}
connection = None
for sql in sys.stdin:
    try:
        connection = connection or {connect}
        print(connection.execute(sql).fetchall(), flush=True)
    except Exception as error:
        print(repr(str(error)), flush=True)
"""


def calls_of(monkeypatch, owner, name):
    """A list that gains the arguments and the result of each later call of a function, which still runs."""
    calls, function = [], getattr(owner, name)

    def recorded(*arguments, **keywords):
        calls.append((arguments, result := function(*arguments, **keywords)))
        return result

    monkeypatch.setattr(owner, name, recorded)
    return calls


def messy_file(chance):
    """Few people, so that files share them, contradict each other and form cycles."""
    people = chance.choice([list("123456"), list("123456"), ["1", "2", "-2", "0", "self", "Al"]])

    def parent():
        return chance.choice([*people, *people, "", "0", "NA", "-3", "2.0"])

    header, cells = chance.choice(
        [
            ("child,parent", [parent]),
            ("child,parent", [lambda: chance.choice(people)]),
            ("child,parent,role,link type", [parent, ["", "father", "mother"], ["", "birth", "adopted", "step"]]),
            ("id,sire,dam", [parent, parent]),
            ("id,parent 1,parent 2", [parent, parent]),
            ("id,name,sex,born,sire", [["", "Al", "Bo"], ["", "M", "F", "?!"], ["", "1990", "98"], parent]),
            ("id,parent,weight", [parent, ["", "NA", "10", "12"]]),
            ("famid,id,father,mother", [parent, parent]),
        ]
    )
    rows = []
    for person in chance.sample(people, chance.randint(1, 3)):
        row = [person, *(cell() if callable(cell) else chance.choice(cell) for cell in cells)]
        rows.append(",".join([chance.choice("AAB")] * header.startswith("famid") + row))
    return " / ".join([header, *rows])


def matrix_in(name):
    """The ids and the whole matrix in a file of the format ainverse."""
    ids = [row["id"] for row in csv.DictReader(Path(f"{name}.key").read_text().splitlines(), delimiter="\t")]
    entries = [
        (int(row), int(column), float(value))
        for row, column, value in map(str.split, Path(name).read_text().splitlines())
    ]
    assert entries == sorted(entries) and all(row >= column for row, column, _ in entries)
    matrix = np.zeros((len(ids), len(ids)))
    for row, column, value in entries:
        matrix[row - 1, column - 1] = matrix[column - 1, row - 1] = value
    return ids, matrix
