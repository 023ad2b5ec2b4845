"""Write two seeded GEDCOM files that overlap, as two cousins' trees do, and the list of the true pairs.

    make_cousins.py 50000 mine.ged theirs.ged pairs.csv

Each file has that many people of one population, and half of each are in the other too. Names repeat as real ones do:
the commonest given name is a seventh of each sex's, and the commonest surname a fiftieth. The second file has ids of
its own, a tenth of its names misspelt and a fifth of its dates vague.
"""

import random
import sys
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "duplicates"))
from cousins import cousins_copy

MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
GIVEN = {
    "M": "John William Thomas James George Joseph Richard Henry Robert Charles Edward Samuel David Peter Isaac Daniel",
    "F": "Mary Elizabeth Ann Sarah Jane Margaret Susan Martha Hannah Catherine Alice Frances Ellen Emma Ruth Harriet",
}
chance = random.Random(1)
numbers = count(1)


class Person(NamedTuple):
    id: str
    sex: str
    given: str
    surname: str
    born: int


def invented_name():
    syllables = (chance.choice("bcdfghklmnprstvw") + chance.choice("aeiou") for _ in range(chance.randint(1, 2)))
    return ("".join(syllables) + chance.choice(["ton", "ley", "son", "rd", "ll", "ng", "ck", "wood", "ford"])).title()


def chooser(names, flatness):
    """Choose among the names by Zipf's law."""
    weights = list(accumulate(1 / (rank + flatness) for rank in range(len(names))))
    return lambda: chance.choices(names, cum_weights=weights)[0]


any_surname = chooser([invented_name() for _ in range(8_000)], 7)
any_given = {
    sex: chooser([*names.split(), *(invented_name() for _ in range(300))], 1.2) for sex, names in GIVEN.items()
}


def person(sex, surname, born):
    return Person(f"I{next(numbers)}", sex, any_given[sex](), surname or any_surname(), born)


def clan():
    """Return a founder's descendants of five generations with their spouses, and the families."""
    people, families = [person("M", None, chance.randrange(1600, 1800))], []
    generation = list(people)
    for _ in range(5):
        children = []
        for one in (one for one in generation if one is people[0] or chance.random() < 0.6):
            spouse = person("F" if one.sex == "M" else "M", None, one.born + chance.randint(-5, 5))
            husband, wife = (one, spouse) if one.sex == "M" else (spouse, one)
            years = [wife.born + 22 + 2 * order for order in range(chance.randint(0, 6))]
            own = [person(chance.choice("MF"), husband.surname, year) for year in years]
            people += [spouse, *own]
            families.append((husband, wife, own))
            children += own
        generation = children
    return people, families


def date(year):
    return f"{chance.randint(1, 28)} {chance.choice(MONTHS)} {year}" if chance.random() < 0.6 else str(year)


def records(people, families):
    lines = {one: f"0 @{one.id}@ INDI\n1 NAME {one.given} /{one.surname}/\n1 SEX {one.sex}\n" for one in people}
    for one in people:
        for tag, year, share in (("BIRT", one.born, 0.85), ("DEAT", one.born + chance.randint(35, 90), 0.6)):
            lines[one] += f"1 {tag}\n2 DATE {date(year)}\n2 PLAC Somewhere\n" * (chance.random() < share)
    texts = []
    for husband, wife, children in families:
        pointer = f"@F{next(numbers)}@"
        members = [("HUSB", husband), ("WIFE", wife), *(("CHIL", child) for child in children)]
        texts.append(f"0 {pointer} FAM\n1 MARR\n2 DATE {date(wife.born + 21)}\n")
        for tag, one in members:
            texts.append(f"1 {tag} @{one.id}@\n")
            lines[one] += f"1 {'FAMC' if tag == 'CHIL' else 'FAMS'} {pointer}\n"
    return "".join([*lines.values(), *texts])


def third(size):
    """Return the records of whole clans, of about `size` people, and those people's ids."""
    texts, ids = [], []
    while len(ids) < size:
        people, families = clan()
        texts.append(records(people, families))
        ids += (one.id for one in people)
    return "".join(texts), ids


def main(people, mine, theirs, pairs):
    (only_mine, _), (shared, ids), (only_theirs, _) = (third(int(people) // 2) for _ in range(3))
    file = "0 HEAD\n1 GEDC\n2 VERS 5.5.1\n1 CHAR UTF-8\n{}{}0 TRLR\n".format
    copy, new_ids = cousins_copy(file(shared, only_theirs), seed=1)
    Path(mine).write_text(file(only_mine, shared))
    Path(theirs).write_text(copy)
    Path(pairs).write_text("person,duplicate\n" + "".join(f"{id},{new_ids[id]}\n" for id in ids))


if __name__ == "__main__":
    main(*sys.argv[1:])
