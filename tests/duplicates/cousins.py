"""A cousin's copy of a GEDCOM file: new ids and order, a tenth of its names misspelt, a fifth of its dates vague."""

import random
import re
import string


def misspelt(name, chance):
    """One letter is dropped, doubled, replaced, or swapped with the next."""
    if not (letters := [found.start() for found in re.finditer("[A-Za-z]", name)]):
        return name
    at, slip = chance.choice(letters), chance.choice(["drop", "double", "replace", "swap"])
    if slip == "swap" and at + 1 in letters:
        return name[:at] + name[at + 1] + name[at] + name[at + 2 :]
    new = {"drop": "", "double": name[at] * 2}.get(slip, chance.choice(string.ascii_lowercase))
    return name[:at] + new + name[at + 1 :]


def vague(date, chance):
    """The year alone, a range round it, or an estimate that may be two years off."""
    if not (found := re.fullmatch(r"\s*(?:\d+ +)?(?:[A-Z]{3} +)?(\d{3,4})\s*", date)) or re.search("BEF|AFT|ABT", date):
        return date
    year = int(found[1])
    return chance.choice([f"{year}", f"ABT {year + chance.randint(-2, 2)}", f"BET {year - 2} AND {year + 3}"])


def cousins_copy(text, seed):
    """Return the copy, and the new id of each person."""
    chance = random.Random(seed)
    header, *records, trailer = re.split(r"\n(?=0 )", text.strip())
    pointers = re.findall(r"(?m)^0 @(\w+)@", text)
    new = {old: f"C{number}" for number, old in enumerate(chance.sample(pointers, len(pointers)))}
    chance.shuffle(records)
    copy = re.sub(r"@(\w+)@", lambda found: f"@{new.get(found[1], found[1])}@", "\n".join([header, *records, trailer]))
    copy = re.sub(r"(?m)(?<=^1 NAME ).*", lambda n: misspelt(n[0], chance) if chance.random() < 0.1 else n[0], copy)
    copy = re.sub(r"(?m)(?<=^2 DATE ).*", lambda d: vague(d[0], chance) if chance.random() < 0.2 else d[0], copy)
    return copy + "\n", {old: new[old] for old in re.findall(r"(?m)^0 @(\w+)@ INDI", text)}
