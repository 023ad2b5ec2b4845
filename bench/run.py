"""The benchmarks of docs/performance.md: python bench/run.py [GROUP...]. Answers that disagree stop the run."""

import filecmp
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import inputs
import numpy as np
from measure import PEERS, ROUNDS, Cost, Job, compare, famsql, memory, python, ratio, row, run

PEOPLE = 5_500_000  # which gives 9,881,190 links
SAMPLE = shlex.quote(str(inputs.SAMPLE))
QUICK_ROUNDS = 15
SCRIPT = "reference script"


def require(condition, what):
    if not condition:
        sys.exit(f"The answers disagree: {what}")


def same_pairs(*files, of=("grandchild", "grandparent")):
    sums = [
        duckdb.sql(f"SELECT count(*), sum(hash({of[0]} || '>' || {of[1]})) FROM '{file}'").fetchall() for file in files
    ]
    require(all(found == sums[0] and found[0][0] for found in sums), files)


def load(source, store, options=""):
    return famsql(f"load {source} --db {store} {options}", fresh=[store])


def whole_job(source, store, output, options=""):
    ask = f"grandparents --db {store} -o {output} {options}"
    return famsql(f"load {source} --db {store} {options}", ask, fresh=[store])


def reference(source):
    return python(PEERS / "duckdb_script.py", source, "reference.parquet")


def main_job():
    source = inputs.pedigree("population", PEOPLE)
    script, polars, whole, direct, stored, capped = compare(
        reference(source),
        python(PEERS / "polars_script.py", source, "polars.parquet"),
        whole_job(source, "big.duckdb", "whole.parquet"),
        famsql(f"grandparents --from {source} -o direct.parquet"),
        famsql("grandparents --db big.duckdb -o stored.parquet"),
        whole_job(source, "capped.duckdb", "capped.parquet", "--memory-limit 1GB"),
    )
    same_pairs(*(f"{name}.parquet" for name in ("reference", "polars", "whole", "direct", "stored", "capped")))
    work = "`load` plus `grandparents -o pairs.parquet`"
    ratio(work, whole, SCRIPT, script)
    share = whole.gigabytes / script.gigabytes
    peaks = f"{whole.gigabytes:.2f} GB", f"{SCRIPT}, {script.gigabytes:.2f} GB"
    row("`load` plus `grandparents`: peak memory", *peaks, f"{share:.2f}×")
    ratio("`load` plus `grandparents`", whole, "Polars script", polars)
    ratio("`load` plus `grandparents` with `--memory-limit 1GB`", capped, SCRIPT, script)
    memory("`load` plus `grandparents` with `--memory-limit 1GB`", capped)
    ratio("`grandparents --from FILE -o pairs.parquet`", direct, SCRIPT, script)
    ratio("`grandparents -o pairs.parquet` from the store", stored, SCRIPT, script)


def as_text():
    source = inputs.pedigree("population", PEOPLE)
    command = f"{Path(sys.executable).with_name('famsql')} grandparents --db big.duckdb"
    loading = load(source, "big.duckdb")
    whole, script, head = compare(
        loading._replace(commands=[*loading.commands, ["sh", "-c", f"{command} > pairs.tsv"]]),
        python(PEERS / "duckdb_script.py", source, "reference.tsv"),
        Job([["sh", "-c", f"{command} | head"]]),
    )
    require(filecmp.cmp("pairs.tsv", "reference.tsv", shallow=False), "the ordered pairs")
    ratio("`load` plus `grandparents > pairs.tsv`", whole, f"{SCRIPT} with `ORDER BY`", script)
    ratio("`grandparents \\| head` from the store", head, "`load` plus all the pairs", whole)


def reloads():
    original = inputs.pedigree("population", PEOPLE)
    Path("row.csv").write_text("N1,N2\n")
    copy, change = (Job([["sh", "-c", it]]) for it in (f"cp {original} nightly.csv", "cat row.csv >> nightly.csv"))
    again = famsql("load nightly.csv --db nightly.duckdb")
    _, first, _, unchanged, _, changed = compare(
        copy, load("nightly.csv", "nightly.duckdb"), copy, again, change, again
    )
    with duckdb.connect("nightly.duckdb", read_only=True) as held:
        require(len(held.view("parents")) == len(duckdb.read_csv(original)) + 1, "the changed row")
    ratio("`load` of the same CSV again, unchanged", unchanged, "its first load", first)
    ratio("`load` of the same CSV again, with one more row", changed, "its first load", first)


def loads():
    source = inputs.pedigree("population", PEOPLE)
    commas, spaces, check = compare(
        load(source, "big.duckdb"), load(inputs.spaced(source), "spaced.duckdb"), famsql("check --db big.duckdb")
    )
    run(famsql(*(f"grandparents --db {name}.duckdb -o {name}.parquet" for name in ("big", "spaced"))))
    same_pairs("big.parquet", "spaced.parquet")
    ratio("`load` of a file separated by runs of spaces", spaces, "the CSV's load", commas)
    ratio("`check`", check, "the CSV's load", commas)

    tree = inputs.gedcom(200_000)
    parse = f"from fastgedcom.parser import strict_parse; strict_parse({tree!r})"
    ours, parser = compare(load(tree, "gedcom.duckdb"), python("-c", parse))
    run(famsql("grandparents --db gedcom.duckdb -o gedcom.parquet"))
    run(famsql(f"grandparents --from {inputs.pedigree('population', 200_000, '--wide')} -o table.parquet"))
    same_pairs("gedcom.parquet", "table.parquet")
    ratio("`load` of a GEDCOM of 200,000 people", ours, "fastgedcom alone", parser)
    memory("`load` of the GEDCOM", ours)


def frames():
    """Within one process, since the frame must be there first."""
    source = inputs.pedigree("population", PEOPLE)
    command = [sys.executable, inputs.HERE / "load_frame.py", source]
    times = [[float(subprocess.check_output([*command, way])) for way in ("frame", "csv")] for _ in range(2 * ROUNDS)]
    frame, csv = (Cost(statistics.median(seconds), 0) for seconds in zip(*times, strict=True))
    run(famsql(*(f"grandparents --db {way}.duckdb -o {way}.parquet" for way in ("frame", "csv"))))
    same_pairs("frame.parquet", "csv.parquet")
    ratio("`Family.load` of a Polars frame", frame, "of its CSV", csv)


def upkeep():
    source = inputs.pedigree("population", PEOPLE)
    children = duckdb.read_csv(source).limit(1000).fetchall()
    Path("calves.csv").write_text("child,parent\n" + "".join(f"N{n},{row[0]}\n" for n, row in enumerate(children)))
    append, stats = famsql("load calves.csv --append --db big.duckdb"), famsql("stats --db big.duckdb")
    run(load(source, "big.duckdb"))
    run(stats)  # Numba compiles once, and caches on disk
    edit = famsql(f"edit unlink {' '.join(children[0])} --db big.duckdb")
    whole, counted, edited, undone, appended = compare(
        load(source, "big.duckdb"), stats, edit, famsql("edit undo --db big.duckdb"), append
    )
    store, csv = (os.path.getsize(name) / 1e6 for name in ("big.duckdb", source))
    with duckdb.connect("big.duckdb", read_only=True) as held:
        require(len(held.view("parents")) == len(duckdb.read_csv(source)) + 1000, "append")
    unloaded = run(famsql("unload calves.csv --db big.duckdb"))
    ratio("`load --append` of 1,000 links", appended, "the load", whole)
    (copied,) = compare(Job([["dd", "if=big.duckdb", "of=copy", "bs=1M", "conv=fsync"]], fresh=["copy"]))
    ratio("Copying and flushing the store, as each write does", copied, "the load", whole)
    row("The store's size after the append", f"{store:.0f} MB", f"the CSV, {csv:.0f} MB", f"{store / csv:.2f}×")
    ratio("`edit unlink`", edited, "the load", whole)
    ratio("`edit undo`", undone, "the load", whole)
    ratio("`unload` of the 1,000 links", unloaded, "the load", whole)
    ratio("`stats`", counted, "the load", whole)
    with tempfile.TemporaryDirectory() as empty:
        first = run(Job([["env", f"NUMBA_CACHE_DIR={empty}", *stats.commands[0]]]))
    row(
        "The first `stats`, while Numba compiles",
        first,
        f"a later one, {counted}",
        f"{first.seconds - counted.seconds:+.1f} s",
    )


def tables():
    source, larger = (inputs.pedigree("population", rows, "--wide", "--details") for rows in (1_000_000, 5_000_000))
    with open(source) as file:
        header, first = file.readline(), file.readline()
    person, cells = first.split(",")[0], dict(zip(header.strip().split(","), first.strip().split(","), strict=True))
    Path("one_row.csv").write_text(header + ",".join((cells | {"status": "lent"}).values()) + "\n")
    create = f"import duckdb; duckdb.connect('plain.duckdb').execute(\"CREATE TABLE t AS FROM '{source}'\").close()"
    ours, plain = compare(load(source, "table.duckdb"), python("-c", create, fresh=["plain.duckdb"]))
    (fivefold,) = compare(load(larger, "larger.duckdb"))
    ratio("`load` of a table of a million rows and 13 columns", ours, "`CREATE TABLE ... AS FROM 'file.csv'`", plain)
    ratio("`load` of five times the rows", fivefold, "a million", ours)

    run(load(SAMPLE, "sample.duckdb"))
    mean = "SELECT breed, avg(weight) FROM {} GROUP BY breed ORDER BY breed"
    sample, edited, updated, _, grouped = compare(
        famsql("grandparents --db sample.duckdb"),
        famsql(f"edit set {person} name=Ann --db table.duckdb"),
        famsql("load one_row.csv --update --db table.duckdb"),
        famsql("unload one_row.csv --db table.duckdb"),
        Job([[inputs.shell(), "-readonly", "table.duckdb", mean.format("details")]]),
    )
    run(famsql("load one_row.csv --update --db table.duckdb"))
    with duckdb.connect("table.duckdb", read_only=True) as store, duckdb.connect("plain.duckdb") as peer:
        means = [
            [value for _, value in db.sql(mean.format(it)).fetchall()] for db, it in ((store, "details"), (peer, "t"))
        ]
        require(np.allclose(*means), "the mean weights")
        changed = store.execute("SELECT name, status FROM details WHERE id = ?", [person]).fetchall()
        require(changed == [("Ann", "lent")], "the corrections")
    ratio("`edit set` on that table", edited, "`grandparents` on the sample", sample)
    ratio("`load --update` of one row", updated, "`grandparents` on the sample", sample)
    ratio("A mean by group over `details`, in the shell", grouped, "`grandparents` on the sample", sample)
    size, csv = (os.path.getsize(name) / 1e6 for name in ("table.duckdb", source))
    row(
        "The store's size after the edits and updates", f"{size:.0f} MB", f"the CSV, {csv:.0f} MB", f"{size / csv:.2f}×"
    )


def one_person():
    run(load(inputs.pedigree("population", PEOPLE), "big.duckdb"))
    run(load(SAMPLE, "sample.duckdb"))
    # The dearest kind of question: both ends of a line through all twelve generations.
    with duckdb.connect("big.duckdb", read_only=True) as store:
        founders = "SELECT parent FROM parents EXCEPT SELECT child FROM parents ORDER BY 1 LIMIT 20"
        deepest = "SELECT generation, descendant, ancestor FROM descendants_of(?) ORDER BY ALL DESC LIMIT 1"
        _, youngest, oldest = max(
            store.execute(deepest, founder).fetchone() for founder in store.sql(founders).fetchall()
        )
    asked = [
        f"{command} {youngest}" for command in ("ancestors", "grandparents", "siblings", "relatives", "inbreeding")
    ]
    asked.append(f"descendants {oldest}")
    conditions = {"descendant": youngest, "ancestor": oldest}
    asked += [shlex.join(["sql", f"FROM bridge WHERE {column} = '{id}'"]) for column, id in conditions.items()]
    titles = [f"{question.split()[0]} PERSON" for question in asked[:-2]]
    titles += [f"sql \"FROM bridge WHERE {column} = 'PERSON'\"" for column in conditions]
    jobs = (famsql(f"{question} --db big.duckdb") for question in asked)
    sample, *costs = compare(famsql("grandparents --db sample.duckdb"), *jobs, rounds=QUICK_ROUNDS)
    for title, cost in zip(titles, costs, strict=True):
        ratio(f"`{title}`", cost, "`grandparents` on the sample", sample)
    ours, bare = compare(famsql("grandparents --db sample.duckdb"), python("-c", "import duckdb"), rounds=QUICK_ROUNDS)
    ratio("`grandparents` on the sample", ours, "`import duckdb`", bare)


def ancestors():
    def everyones(source, name):
        run(load(source, f"{name}.duckdb"))
        return famsql(f"ancestors --db {name}.duckdb -o {name}.parquet")

    source = inputs.pedigree("population", 100_000)
    small, large = everyones(source, "small"), everyones(inputs.pedigree("population", 400_000), "large")
    herd = everyones(inputs.closed_herd(), "herd")
    run(herd)  # Numba compiles once, and caches on disk
    run(load(source, "small.sqlite"))
    ours, script, larger, closed, on_sqlite, as_csv = compare(
        small,
        python(PEERS / "igraph_script.py", source, "igraph.parquet"),
        large,
        herd,
        famsql("ancestors --db small.sqlite -o sqlite.parquet"),
        famsql("ancestors --db small.duckdb -o small.csv"),
    )
    same_pairs("small.parquet", "igraph.parquet", "sqlite.parquet", "small.csv", of=("descendant", "ancestor"))
    few, many = (len(duckdb.read_parquet(f"{name}.parquet")) for name in ("small", "large"))
    ratio(f"`ancestors -o all.parquet` of 100,000 people, {few / 1e6:.0f} million rows", ours, "igraph script", script)
    memory("`ancestors` of 100,000 people", ours)
    ratio("`ancestors` of 100,000 people on SQLite", on_sqlite, "igraph script", script)
    ratio("`ancestors` of 100,000 people as CSV, in order", as_csv, "its Parquet", ours)
    per_row = larger.seconds / many / (ours.seconds / few)
    row(
        f"`ancestors` of 400,000 people, {many / 1e6:.0f} million rows",
        larger,
        f"of 100,000, {ours}",
        f"{per_row:.2f}× a row",
    )
    memory("`ancestors` of 400,000 people", larger)
    memory("`ancestors` of a closed herd, 150 generations of 20", closed)

    run(load(SAMPLE, "sample.duckdb"))
    run(load(inputs.backcross(10_000), "back.duckdb"))
    asked = famsql("ancestors p10000 --db back.duckdb"), famsql("grandparents --db sample.duckdb")
    last, sample = compare(*asked, rounds=QUICK_ROUNDS)
    ratio(
        "`ancestors` of the last of 10,000, each a child of the two before",
        last,
        "`grandparents` on the sample",
        sample,
    )
    memory("`ancestors` of the last of 10,000", last)


def hierarchies():
    source = inputs.tree(1_000_000)
    run(load(source, "tree.duckdb"))
    with duckdb.connect("nodes.duckdb") as peer:
        peer.execute(f"CREATE OR REPLACE TABLE nodes AS FROM '{source}'")
    for table in ("bridge", "levels"):
        script = python(PEERS / "hierarchy_script.py", table, "nodes.duckdb", "theirs.parquet")
        ours, theirs = compare(famsql(f"export {table} --db tree.duckdb -o ours.parquet"), script, rounds=2 * ROUNDS)
        sums = [
            duckdb.sql(f"SELECT count(*), sum(hash(whole::TEXT)) FROM '{name}.parquet' AS whole").fetchall()
            for name in ("ours", "theirs")
        ]
        require(sums[0] == sums[1], table)
        ratio(f"`export {table}` of a tree of a million nodes", ours, "hand-written recursive CTE", theirs)
        memory(f"`export {table}`", ours)


def tenfold():
    small, large = (inputs.pedigree("population", people) for people in (PEOPLE, 10 * PEOPLE))
    (once,) = compare(whole_job(small, "big.duckdb", "whole.parquet"))
    limited = whole_job(large, "huge.duckdb", "capped.parquet", "--memory-limit 4GB")
    ours, script, capped = compare(whole_job(large, "huge.duckdb", "huge.parquet"), reference(large), limited, rounds=1)
    same_pairs("huge.parquet", "reference.parquet", "capped.parquet")
    work = "`load` plus `grandparents` on ten times the links"
    ratio(work, ours, "on 9.9 million", once)
    ratio(work, ours, SCRIPT, script)
    memory(work, ours)
    ratio(f"{work}, with `--memory-limit 4GB`", capped, SCRIPT, script)
    memory(f"{work}, with `--memory-limit 4GB`", capped)


def shapes():
    for work, make, size, question, status in [
        ("A chain of 100,000 generations: `load` plus `ancestors PERSON`", inputs.chain, 100_000, "ancestors p0", 0),
        (
            "One parent with a million children: `load` plus `descendants PERSON`",
            inputs.star,
            1_000_000,
            "descendants p0",
            0,
        ),
        (
            "A chain of 10,000: `load` plus `relatives PERSON` at any distance",
            inputs.chain,
            10_000,
            "relatives p0 --max-steps 100000",
            0,
        ),
        ("A million random links in one huge cycle: `load`, refused", inputs.tangle, 1_000_000, None, 2),
    ]:
        asked = [f"{question} --db shape.duckdb"] if question else []
        jobs = (
            famsql(f"load {make(n)} --db shape.duckdb", *asked, fresh=["shape.duckdb"], status=status)
            for n in (size, size // 4)
        )
        whole, quarter = compare(*jobs)
        ratio(work, whole, "a quarter of the size", quarter)


def sqlite():
    source = inputs.pedigree("population", 557_000)
    script = python(PEERS / "sqlite_script.py", source, "script.sqlite", "script.csv", fresh=["script.sqlite"])
    ours, theirs = compare(whole_job(source, "million.sqlite", "ours.csv"), script)
    same_pairs("ours.csv", "script.csv")
    ratio("SQLite, 1 million links: `load` plus `grandparents -o pairs.csv`", ours, "sqlite3 script", theirs)
    memory("SQLite, 1 million links", ours)


def spark():
    source = inputs.pedigree("population", PEOPLE)
    script = python(PEERS / "spark_script.py", source, "script.parquet")
    ours, theirs = compare(whole_job(source, "big.spark", "parts.parquet"), script, rounds=1)
    same_pairs("parts.parquet/*.parquet", "script.parquet/*.parquet")
    ratio("Spark: `load` plus `grandparents -o pairs.parquet`", ours, "Spark SQL script", theirs)


def inbreeding():
    peer = os.environ.get("PEDIGREE_GRAPH_PYTHON") or sys.exit("Set PEDIGREE_GRAPH_PYTHON, as `make bench` does.")
    for shape, people, rounds in [("herd", 200_000, 3), ("population", 1_000_000, 1)]:
        source = inputs.pedigree(shape, people, "--wide")
        numbers = ", ".join(f"coalesce(try_cast({column}[2:] AS BIGINT), -1)" for column in ("id", "sire", "dam"))
        table = duckdb.read_csv(source, all_varchar=True).order("id").select(numbers)
        np.save("numbers.npy", np.stack(list(table.fetchnumpy().values())))
        run(load(source, "wide.duckdb"))
        ask = famsql("inbreeding --db wide.duckdb -o inbreeding.parquet")
        run(ask)  # Numba compiles once, and caches on disk
        script = python(PEERS / "pedigree_graph_script.py", "numbers.npy", "theirs.npy", interpreter=peer)
        ours, theirs = compare(ask, script, rounds=rounds)
        values = duckdb.sql("FROM 'inbreeding.parquet' ORDER BY person").fetchnumpy()["inbreeding"]
        require(np.abs(values - np.load("theirs.npy")).max() <= 1e-12, source)
        ratio(f"`inbreeding` of a {shape} of {people:,}", ours, "pedigree-graph", theirs)
        memory(f"`inbreeding` of a {shape} of {people:,}", ours)


def breeding():
    for animals in (200_000, 1_000_000):
        run(load(inputs.pedigree("herd", animals, "--wide"), "herd.duckdb"))
        group = f"--among {inputs.youngest('herd', animals)} --db herd.duckdb"
        commands = {"kinship --mean": "mean.parquet", "founders": "founders.parquet", "diversity": "diversity.parquet"}
        commands["export --format ainverse"] = "ainverse.txt"
        jobs = [famsql(f"{command} {group} -o {file}") for command, file in commands.items()]
        if animals == 200_000:
            for job in jobs:
                run(job)  # Numba compiles once, and caches on disk
        everyones = famsql("inbreeding --db herd.duckdb -o inbreeding.parquet")
        peer, *costs = compare(everyones, *jobs, rounds=2 * ROUNDS if animals == 200_000 else 1)
        measures = dict(duckdb.sql("FROM 'diversity.parquet'").fetchall())
        ((mean,),) = duckdb.sql("SELECT avg(mean_kinship) FROM 'mean.parquet'").fetchall()
        ((shares,),) = duckdb.sql("SELECT sum(contribution) FROM 'founders.parquet'").fetchall()
        require(abs(measures["mean kinship"] - mean) < 1e-12 and abs(shares - 1) < 1e-9, "the group's measures")
        for command, cost in zip(commands, costs, strict=True):
            ratio(f"`{command}`, the last tenth of {animals:,}", cost, "everyone's `inbreeding`", peer)
        memory(f"The dearest of those four on {animals:,}", max(costs, key=lambda cost: cost.gigabytes))
    Path("some.txt").write_text("".join(Path(inputs.youngest("herd", 200_000)).read_text().splitlines(True)[:7071]))
    run(load(inputs.pedigree("herd", 200_000, "--wide"), "herd.duckdb"))
    every_pair, close = (
        run(famsql(f"kinship {how} --db herd.duckdb --memory-limit 500MB -o pairs.parquet"))
        for how in ("--among some.txt", f"--among {inputs.youngest('herd', 200_000)} --min 0.125")
    )
    memory("`kinship` of 7,071 animals, 25 million pairs, with `--memory-limit 500MB`", every_pair)
    ratio("`kinship --min 0.125` of 20,000, 200 million pairs", close, "the 25 million", every_pair)
    memory("`kinship --min 0.125` of 20,000", close)


def decisions():
    run(load(inputs.pedigree("herd", 200_000, "--wide"), "herd.duckdb"))
    run(famsql("export generations parents --db herd.duckdb -o herd-views"))
    animals = "'herd-views/generations.parquet' LEFT JOIN 'herd-views/parents.parquet' ON person = parent"

    def youngest(condition, count):
        latest = f"SELECT person FROM {animals} WHERE {condition} GROUP BY ALL"
        order = "max(generation) DESC, max(complete_generations) DESC, person"
        return [id for (id,) in duckdb.sql(f"{latest} ORDER BY {order} LIMIT {count}").fetchall()]

    Path("candidates.txt").write_text("\n".join(youngest("role = 'mother'", 2000) + youngest("role = 'father'", 200)))
    (animal,) = youngest("TRUE", 1)
    jobs = {
        "`inbreeding --by-ancestor` of the youngest of 200,000": f"inbreeding {animal} --by-ancestor -o shares.parquet",
        "`pairings` of 2,000 females and 200 males": "pairings --among candidates.txt -o pairings.parquet",
        "everyone's `inbreeding`": "inbreeding -o inbreeding.parquet",
    }
    commands = [famsql(f"{command} --db herd.duckdb") for command in jobs.values()]
    for command in commands:
        run(command)  # Numba compiles once, and caches on disk
    *costs, peer = compare(*commands, rounds=2 * ROUNDS)
    whole = f"SELECT inbreeding FROM 'inbreeding.parquet' WHERE person = '{animal}'"
    ((error,),) = duckdb.sql(f"SELECT abs(sum(contribution) - ({whole})) FROM 'shares.parquet'").fetchall()
    served = duckdb.sql("SELECT count(DISTINCT dam) FROM 'pairings.parquet' GROUP BY sire").fetchall()
    require(error < 1e-12 and served == [(10,)] * 200, "the contributions and the pairings")
    for name, cost in zip(jobs, costs, strict=False):
        ratio(name, cost, "everyone's `inbreeding`", peer)
        memory(name, cost)


def cousins():
    mine, theirs, true_pairs = inputs.cousins(50_000)
    Path("some-pairs.csv").write_text("".join(Path(true_pairs).read_text().splitlines(True)[:10_001]))
    store = "--db cousins.duckdb"
    jobs = famsql(f"duplicates {store} -o listed.parquet"), famsql(f"edit merge --pairs some-pairs.csv {store}")
    loading, finding, merging = compare(load(f"{mine} {theirs}", "cousins.duckdb"), *jobs)
    both = f"'listed.parquet' AS listed FULL JOIN '{true_pairs}' AS known USING (person, duplicate)"
    counts = "count(known.person), count(listed.person), count(known.person || listed.person)"
    ((true, listed, right),) = duckdb.sql(f"SELECT {counts} FROM {both}").fetchall()
    require(right >= 0.95 * max(true, listed), "the pairs that were found")
    ratio("`duplicates` in two files of 50,000 people, half of them in both", finding, "their `load`", loading)
    memory("`duplicates`", finding)
    row(
        "`duplicates`: true pairs found; false ones among those listed", f"{right / true:.1%}; {1 - right / listed:.1%}"
    )
    ratio("`edit merge --pairs` of 10,000", merging, "the same `load`", loading)


def royal92():
    if not inputs.ROYAL92.exists():
        print(f"Skipped royal92: {inputs.ROYAL92} is missing.", file=sys.stderr)
        return
    run(load(shlex.quote(str(inputs.ROYAL92)), "royal.duckdb"))
    run(load(SAMPLE, "sample.duckdb"))
    for command in ("relate I52 I57", "kinship I52 I57"):
        jobs = famsql(f"{command} --db royal.duckdb"), famsql("grandparents --db sample.duckdb")
        ours, sample = compare(*jobs, rounds=QUICK_ROUNDS)
        ratio(f"`{command}` on royal92", ours, "`grandparents` on the sample", sample)


def pictures():
    sample = famsql("grandparents --db sample.duckdb")
    run(load(SAMPLE, "sample.duckdb"))
    for people in (5_000, 50_000):
        run(load(inputs.gedcom(people), "page.duckdb"))
        ours, start = compare(famsql("tree --db page.duckdb -o page.html"), sample)
        size = Path("page.html").stat().st_size / 1e6
        ratio(f"A page of {people:,} people, {size:.1f} MB", ours, "`grandparents` on the sample", start)
    if inputs.ROYAL92.exists():
        run(load(shlex.quote(str(inputs.ROYAL92)), "royal.duckdb"))
        ours, start = compare(famsql("tree I1 --down --generations 99 --db royal.duckdb -o victoria.svg"), sample)
        ratio("Victoria's 331 descendants as SVG", ours, "`grandparents` on the sample", start)


GROUPS = {
    group.__name__: group
    for group in (
        main_job,
        as_text,
        reloads,
        loads,
        frames,
        upkeep,
        tables,
        one_person,
        ancestors,
        hierarchies,
        tenfold,
        shapes,
        sqlite,
        spark,
        inbreeding,
        breeding,
        decisions,
        cousins,
        royal92,
        pictures,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"There is no group {min(unknown)}. Choose from {', '.join(GROUPS)}.")
    (inputs.HERE / "work").mkdir(exist_ok=True)
    os.chdir(inputs.HERE / "work")
    print("| Work | famsql | Beside | Ratio |\n| --- | --- | --- | --- |")
    for name in sys.argv[1:] or GROUPS:
        GROUPS[name]()
