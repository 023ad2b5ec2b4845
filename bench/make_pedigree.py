"""Write a seeded synthetic pedigree as CSV, rows shuffled. Needs numpy and duckdb.

    make_pedigree.py population 5500000 out.csv      # child,parent rows
    make_pedigree.py herd 200000 out.csv --wide      # id,sire,dam rows

population: 12 generations of couples, 10% of children by another father (half siblings).
herd: 20 generations, 1% of each sire the next, so paths multiply and everyone is inbred.
In both, 2% of parents are unknown. The same arguments always give the same file.
"""

import argparse

import duckdb
import numpy as np

GENERATIONS = {"population": 12, "herd": 20}
UNKNOWN = -1
DETAILS = """,
    ['M', 'F'][1 + (hash(id, 1) % 2)::INT] AS sex,
    1990 + (hash(id, 2) % 30)::INT AS born,
    'H' || hash(id, 3) % 500 AS herd,
    ['alive', 'dead', 'sold'][1 + (hash(id, 4) % 3)::INT] AS status,
    hash(id, 5) % 90000 / 100 AS weight,
    hash(id, 6) % 9000 / 10 AS milk,
    hash(id, 7) % 100 AS score,
    DATE '2000-01-01' + (hash(id, 8) % 8000)::INT AS weighed,
    'B' || hash(id, 9) % 12 AS breed,
    hash(id, 10) % 1000000 AS chip"""


def parents(shape: str, people: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return each person's father and mother as row numbers. Even rows are male."""
    size = people // GENERATIONS[shape] // 2 * 2
    pairs = size // 2
    fathers, mothers = [np.full(size, UNKNOWN)], [np.full(size, UNKNOWN)]
    for generation in range(1, GENERATIONS[shape]):
        start = (generation - 1) * size
        dam = rng.integers(pairs, size=size)
        if shape == "population":
            sire = rng.permutation(pairs)[dam]
            other = rng.random(size) < 0.10
            sire[other] = rng.integers(pairs, size=other.sum())
        else:
            sire = rng.integers(max(2, size // 100), size=size)
        for column, chosen in ((fathers, start + 2 * sire), (mothers, start + 2 * dam + 1)):
            chosen[rng.random(size) < 0.02] = UNKNOWN
            column.append(chosen)
    return np.concatenate(fathers), np.concatenate(mothers)


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("shape", choices=GENERATIONS)
    cli.add_argument("people", type=int)
    cli.add_argument("out")
    cli.add_argument("--wide", action="store_true", help="id,sire,dam with 0 for unknown")
    cli.add_argument("--details", action="store_true", help="with --wide: ten columns of text, numbers and dates")
    cli.add_argument("--seed", type=int, default=1)
    cli.add_argument("--youngest", metavar="FILE", help="also list the last tenth of the people there")
    args = cli.parse_args()

    rng = np.random.default_rng(args.seed)
    father, mother = parents(args.shape, args.people, rng)
    label = np.append(rng.permutation(len(father)) + 1, 0)  # label[UNKNOWN] is 0
    if args.youngest:
        np.savetxt(args.youngest, np.sort(label[len(father) * 9 // 10 : -1]), "P%09d")
    if args.wide:
        columns = {"id": label[:-1], "sire": label[father], "dam": label[mother]}
    else:
        child, parent = np.tile(label[:-1], 2), label[np.concatenate([father, mother])]
        columns = {"child": child[parent > 0], "parent": parent[parent > 0]}
    order = rng.permutation(len(next(iter(columns.values()))))

    db = duckdb.connect()
    db.register("rows", {name: values[order] for name, values in columns.items()})
    ids = ", ".join(f"if({c} = 0, '0', printf('P%09d', {c})) AS {c}" for c in columns)
    db.sql(f"SELECT {ids}{DETAILS if args.details else ''} FROM rows").write_csv(args.out)


if __name__ == "__main__":
    main()
