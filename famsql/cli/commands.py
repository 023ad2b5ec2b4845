"""The commands, whose docstrings are their --help. Each calls the API; registry.py adds the shared options."""

from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option

from famsql.cli import console, display
from famsql.cli.registry import Call, command, command_without_reading, question, question_about_a_group

HELP_SECTIONS = {
    "Load, correct and export": ("load", "unload", "edit", "duplicates", "check", "export"),
    "Who descends from whom": ("grandparents", "grandchildren", "ancestors", "descendants", "siblings", "tree"),
    "Relationships and genetics": ("relate", "relatives", "kinship", "inbreeding", "pairings", "diversity", "founders"),
    "Look around": ("find", "show", "stats", "sql"),
}

Person = Annotated[str, Argument(metavar="PERSON", help="An id, or words of a name that fit one person.")]
OptionalPerson = Annotated[str | None, Argument(metavar="PERSON", help="An id or a name. Default: everyone.")]
Sources = Annotated[
    list[str] | None, Argument(metavar="SOURCE...", help="Files, folders, globs, databases, or - for standard input.")
]
MaxGeneration = Annotated[int | None, Option(metavar="N", help="Stop at this generation; 1 is a parent or child.")]
Generation = Annotated[int | None, Option(metavar="N", help="Only pairs with a line of exactly N steps.")]
HideLiving = Annotated[bool, Option("--hide-living", help="Hide names and dates of whoever may be alive.")]
ShowPrivate = Annotated[bool, Option("--show-private", help="Draw people who are marked as private, too.")]
ByAncestor = Annotated[bool, Option("--by-ancestor", help="What each common ancestor contributes to it.")]
Json = Annotated[bool, Option("--json", help="Print the summary as one JSON object, on standard output.")]


@command
def load(
    call: Call,
    sources: Sources = None,
    append: Annotated[bool, Option("--append", help="Add to the stored pedigree.")] = False,
    update: Annotated[bool, Option("--update", help="Append, and replace what earlier sources said.")] = False,
    erase: Annotated[bool, Option("--erase", help="With --update: an empty cell erases the value.")] = False,
    replace: Annotated[bool, Option("--replace", help="Discard the stored pedigree.")] = False,
    skip_errors: Annotated[bool, Option("--skip-errors", help="Set errors aside, and load the rest.")] = False,
    edits: Annotated[
        str | None, Option(metavar="keep|drop", help="What --replace does with the store's edits.")
    ] = None,
    max_parents: Annotated[int | None, Option(metavar="N", help="More parents are an error, from now on.")] = None,
    max_loss: Annotated[
        str | None, Option(metavar="PERCENT", help="Refuse to lose more of the people or links than, say, 10%.")
    ] = None,
    json: Json = False,
) -> None:
    """Read files or databases into the store. With no SOURCE, the folder input/."""
    summary = call.family.load(
        *sources or (),
        append=append,
        update=update,
        erase=erase,
        replace=replace,
        skip_errors=skip_errors,
        edits=edits,
        max_parents=max_parents,
        max_loss=max_loss,
        **call.reading,
    )
    display.summary(call, summary, as_json=json)


@command_without_reading
def unload(
    call: Call,
    sources: Annotated[
        list[str], Argument(metavar="SOURCE...", help="As they were loaded, or as `sources` names them.")
    ],
    json: Json = False,
) -> None:
    """Take what these sources said out of the store."""
    display.summary(call, call.family.unload(*sources), as_json=json)


@command_without_reading
def edit(
    call: Call,
    action: Annotated[str, Argument(metavar="ACTION", help="link, unlink, set, merge, remove or undo.")],
    arguments: Annotated[list[str] | None, Argument(metavar="ARGUMENT...", help="See above.")] = None,
    role: Annotated[str | None, Option(metavar="WORD", help="Of a link: father, mother, or both for selfing.")] = None,
    kind: Annotated[str | None, Option(metavar="WORD", help="Of a link: birth, adopted, foster, step, other.")] = None,
    skip_errors: Annotated[bool, Option("--skip-errors", help="With undo or --pairs: set errors aside.")] = False,
    pairs: Annotated[str | None, Option(metavar="FILE", help="A list to merge, such as `duplicates` gives.")] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Of that list, if it is not UTF-8.")] = None,
    json: Json = False,
) -> None:
    """Correct the pedigree. An edit outlasts reloads, until a source has a newer value.

    \b
    link CHILD PARENT          Add a link, or replace a father or mother
    unlink CHILD PARENT        Take a link out
    set PERSON FIELD=VALUE...  Name, sex, born, died or an attribute
    merge KEEP DUPLICATE       Two ids are one person
    merge --pairs FILE         Merge the two ids in each row of the file
    remove PERSON              Take out a person and their links
    undo [NUMBER]              Take back an edit, by default the last
    """
    summary = call.family.edit(
        action, *arguments or (), role=role, kind=kind, skip_errors=skip_errors, pairs=pairs, encoding=encoding
    )
    display.summary(call, summary, as_json=json)


@question
def duplicates(call: Call) -> None:
    """Pairs of ids that seem to be one person, likeliest first. `edit merge --pairs` takes the output."""
    display.result(call, call.family.duplicates())


@question
def grandparents(call: Call, person: OptionalPerson = None) -> None:
    """Each grandchild with each grandparent."""
    display.result(call, call.family.grandparents(person))


@question
def grandchildren(call: Call, person: Person) -> None:
    """One person's grandchildren."""
    display.result(call, call.family.grandchildren(person))


@question_about_a_group
def ancestors(
    call: Call, person: OptionalPerson = None, max_generation: MaxGeneration = None, generation: Generation = None
) -> None:
    """Ancestors, each at their nearest generation."""
    found = call.family.ancestors(person, max_generation=max_generation, generation=generation, **call.group)
    display.result(call, found)


@question
def descendants(
    call: Call, person: Person, max_generation: MaxGeneration = None, generation: Generation = None
) -> None:
    """One person's descendants, each at their nearest generation."""
    display.result(call, call.family.descendants(person, max_generation=max_generation, generation=generation))


@question
def siblings(call: Call, person: OptionalPerson = None) -> None:
    """Full and half siblings."""
    display.result(call, call.family.siblings(person))


@question
def find(
    call: Call, text: Annotated[str, Argument(metavar="TEXT", help="Words of an id, a name or a title, and years.")]
) -> None:
    """People who have all these words, in any order, ignoring case and accents."""
    display.result(call, call.family.find(text))


@question
def show(call: Call, person: Person) -> None:
    """One person's facts, events, parents, partners, children, siblings, attributes, notes, sources and problems."""
    display.card(call, call.family.show(person))


@question
def sql(
    call: Call,
    text: Annotated[str | None, Argument(metavar="QUERY", help="Or - for standard input.")] = None,
    file: Annotated[str | None, Option("--file", "-f", metavar="FILE", help="Read the query from a file.")] = None,
) -> None:
    """Run a query, in DuckDB's dialect on every engine. It may only read."""
    display.result(call, call.family.sql(text, file=file))


@partial(question, reads_sources=True)
def check(
    call: Call,
    sources: Sources = None,
    ignore: Annotated[list[str] | None, Option(metavar="RULE", help="Mute a rule. Repeat it for more.")] = None,
    min_parent_age: Annotated[
        float | None, Option(metavar="YEARS", help="Warn of younger parents. Default: 12, for GEDCOM only.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 on a warning too.")] = False,
) -> None:
    """List what is wrong with the store, or with files. Exits with 1 if there is an error."""
    findings = call.family.check(
        *sources or (), *call.sources, ignore=ignore or (), min_parent_age=min_parent_age, strict=strict, **call.reading
    )
    with console.ignore_broken_pipe():
        display.findings(call, findings)
    if findings.failed:
        raise Exit(1)


@question_about_a_group
def export(
    call: Call,
    views: Annotated[
        list[str] | None, Argument(metavar="VIEW...", help="Default: people, parents, grandparents, and any details.")
    ] = None,
    lossy: Annotated[bool, Option("--lossy", help="Write what the format can hold, and say what it cannot.")] = False,
    up: Annotated[bool, Option("--up", help="Add the group's ancestors.")] = False,
    down: Annotated[bool, Option("--down", help="Add the group's descendants, and their partners.")] = False,
    generations: Annotated[int | None, Option(metavar="N", help="How far to go. Default: all the way.")] = None,
    hide_living: HideLiving = False,
    keep_notes: Annotated[
        bool, Option("--keep-notes", help="With --hide-living, keep the free text of the dead.")
    ] = False,
    groups: Annotated[bool, Option("--groups", help="In files for BLUP, keep the groups of unknown parents.")] = False,
) -> None:
    """Write one view to a file, or several to a folder. Or the pedigree itself.

    For that, --format is gedcom, plink, pedigree, blupf90 or ainverse.
    """
    path, format, header = call.output
    notes = call.family.export(
        *views or (),
        output=path or "",
        format=format,
        header=header,
        lossy=lossy,
        up=up,
        down=down,
        generations=generations,
        hide_living=hide_living,
        keep_notes=keep_notes,
        groups=groups,
        **call.group,
    )
    for note in notes:
        console.print_message(note)


@question
def relate(
    call: Call,
    a: Annotated[str, Argument(metavar="A", help="An id or a name.")],
    b: Annotated[str, Argument(metavar="B", help="An id or a name.")],
    limit: Annotated[int, Option(metavar="N", help="How many relationships to list.")] = 10,
    hide_living: HideLiving = False,
    show_private: ShowPrivate = False,
) -> None:
    """What A is to B, by blood and by marriage. -o with .svg, .png, .pdf, .dot, .mmd or .html draws it."""
    found = call.family.relate(a, b, limit=limit, hide_living=hide_living, show_private=show_private)
    display.relationships(call, found)


@question
def relatives(
    call: Call,
    person: Person,
    max_steps: Annotated[int, Option(metavar="N", help="Steps up to a common ancestor plus steps down.")] = 6,
) -> None:
    """One person's relatives, each with their closest relationship and their kinship."""
    display.result(call, call.family.relatives(person, max_steps=max_steps))


@partial(question_about_a_group, list_parameters=["pairs", "with_"])
def kinship(
    call: Call,
    a: Annotated[str | None, Argument(metavar="A", help="An id or a name.")] = None,
    b: Annotated[str | None, Argument(metavar="B", help="An id or a name.")] = None,
    pairs: Annotated[str | None, Option(metavar="FILE", help="Two people on each line.")] = None,
    with_: Annotated[str | None, Option("--with", metavar="FILE", help="Pair the group with this list.")] = None,
    mean: Annotated[bool, Option("--mean", help="Each member's mean kinship with the group, lowest first.")] = False,
    minimum: Annotated[float | None, Option("--min", metavar="X", help="Only the pairs at or above X.")] = None,
    by_ancestor: ByAncestor = False,
) -> None:
    """The coefficient of kinship of two people, or of every pair of a group. It is the inbreeding of their child."""
    found = call.family.kinship(
        a, b, pairs=pairs, with_=with_, mean=mean, min=minimum, by_ancestor=by_ancestor, **call.group
    )
    display.result(call, found)


@question_about_a_group
def inbreeding(call: Call, person: OptionalPerson = None, by_ancestor: ByAncestor = False) -> None:
    """Wright's coefficient of inbreeding."""
    display.result(call, call.family.inbreeding(person, by_ancestor=by_ancestor, **call.group))


@question_about_a_group
def pairings(
    call: Call,
    per_sire: Annotated[
        int | None, Option(metavar="N", help="The most females for one male. Default: the least that serves all.")
    ] = None,
) -> None:
    """A sire for each female of a group, with the least total kinship."""
    chosen = call.family.pairings(per_sire=per_sire, **call.group)
    for note in chosen.notes:
        console.print_message(note)
    display.result(call, chosen)


@question_about_a_group
def diversity(
    call: Call, by: Annotated[str | None, Option(metavar="COLUMN", help="Measure each of its values apart.")] = None
) -> None:
    """A group's gene diversity and effective numbers. With --by, -o with .png, .svg or .pdf draws the trend."""
    display.result(call, call.family.diversity(by=by, **call.group))


@question_about_a_group
def founders(call: Call) -> None:
    """Each founder's share of a group's genes, largest first."""
    display.result(call, call.family.founders(**call.group))


@question_about_a_group
def stats(call: Call) -> None:
    """The pedigree's size, depth and completeness."""
    display.stats(call, call.family.stats(**call.group))


@question
def tree(
    call: Call,
    person: OptionalPerson = None,
    up: Annotated[bool, Option("--up", help="Ancestors, which is the default.")] = False,
    down: Annotated[bool, Option("--down", help="Descendants. With --up, both.")] = False,
    generations: Annotated[int, Option(metavar="N", help="How far to go from PERSON.")] = 4,
    hide_living: HideLiving = False,
    show_private: ShowPrivate = False,
) -> None:
    """Draw a tree in the terminal, or with -o as .svg, .png, .pdf, .dot, .mmd or .html."""
    drawing = call.family.tree(
        person, up=up, down=down, generations=generations, hide_living=hide_living, show_private=show_private
    )
    display.tree(call, drawing)
