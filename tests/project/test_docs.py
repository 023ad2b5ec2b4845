"""The docs are true."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from helpers import PROJECT, shell, write

import famsql
from famsql import limits
from famsql.cli import app
from famsql.cli.registry import COMMANDS
from famsql.core import check as checking
from famsql.sql import catalog

PAGES = {page.name: page.read_text(encoding="utf-8") for page in [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]}
VARIABLES = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page])


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(page, "(?:console|python|sql)")))
def test_examples(page, sample, capsys):
    """`console` blocks run in order, and print what they show. Then `sql` and `python` blocks run on the sample."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n|\n)*)", "".join(blocks(page, "console"))):
        done = subprocess.run(command, shell=True, env=VARIABLES, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert done.stdout.decode().split() == shown.split(), command
        assert done.returncode == (2 if shown.startswith("famsql:") else 1 if "\nerror " in shown else 0), command
    with famsql.open() as family:
        family.load("input", replace=True, edits="drop")
        for sql in blocks(page, "sql") if page != "hierarchies.md" else ():
            expected = int(re.search(r"-- (\d+) rows?", sql)[1])
            assert family.sql(sql).count() == expected, sql
    for code in blocks(page, "python"):
        exec(code, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^ *# → (.*)", code)


def test_recipes_for_hierarchies(any_engine):
    staff, _, parts = (text.replace("\\n", "\n") for text in re.findall(r"printf '(.*)'", PAGES["hierarchies.md"]))
    recipes = list(zip(blocks("hierarchies.md", "sql"), blocks("hierarchies.md", "text"), strict=True))
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write(staff))
        for sql, shown in recipes:
            if "link_details" in sql:
                family.read(write(parts))
            result = family.sql(sql)
            truths = (
                bool(cell) if name == "is_leaf" else cell
                for row in result
                for name, cell in zip(result.columns, row, strict=True)
            )
            cells = [str(cell).lower() if isinstance(cell, bool) else str(cell) for cell in truths]
            assert [*result.columns, *cells] == shown.split(), sql
    assert len(recipes) == 4


@pytest.mark.slow
def test_the_nightly_job_and_its_statuses():
    (job,) = blocks("hierarchies.md", "sh")
    staff = "id,manager / 1, / " + " / ".join(f"{number},1" for number in range(2, 12))

    def night(text, script=job):
        write(text, "staff.csv")
        return subprocess.run(script, shell=True, env=VARIABLES, capture_output=True).returncode

    assert night(staff) == 0 and json.loads(Path("summary.json").read_text())["links"] == 10
    files = {file: file.read_bytes() for file in Path("bi").iterdir()}
    assert (night(f"{staff} / 12,"), night("id,manager / 1, / 2,1")) == (1, 2)
    with shell("duckdb", "SELECT 1"):
        assert night(staff, job.replace("600", "0")) == 75
    assert len(files) == 3 and all(file.read_bytes() == content for file, content in files.items())


def test_every_command_and_option_is_documented():
    commands = typer.main.get_command(app.build()).commands
    assert commands.keys() == COMMANDS.keys() and len(commands) > 10
    for name, command in commands.items():
        assert re.search(rf"\| `{name}[ `]", PAGES["commands.md"]) and f"| `{name}(" in PAGES["python.md"]
        assert callable(getattr(famsql.Family, name))
        for option in (option for parameter in command.params for option in parameter.opts if option.startswith("-")):
            assert re.search(rf"[` ]{option}(?![\w-])", PAGES["commands.md"]), option


def test_every_view_and_rule_is_documented():
    assert [view for view in catalog.public_views() if f"| `{view}` |" not in PAGES["schema.md"]] == []
    assert [rule for rule in checking.rules() if f"| `{rule}` |" not in PAGES["checks.md"]] == []


# Where each limit is stated, and in what words.
LIMITS = {
    "LINE_LENGTH": ("input-formats.md", "A line | {:,} characters"),
    "ID_LENGTH": ("input-formats.md", "An id | {:,} characters"),
    "ATTRIBUTE_COLUMNS": ("input-formats.md", "Attribute columns | {:,}."),
    "DETAIL_COLUMNS": ("schema.md", "up to {:,} attributes"),
    "EXPANDED_SIZE": ("input-formats.md", "past both {:,} MB"),
    "EXPANSION_RATIO": ("input-formats.md", "and {:,} times its size"),
    "WORKBOOK_SIZE": ("input-formats.md", "| {:,} MB unzipped"),
    "WORKBOOK_CELLS": ("input-formats.md", "and {:,} cells"),
    "SPARK_DRIVER_FILE_SIZE": ("engines.md", "up to {:,} MB a file"),
    "SPARK_DRIVER_SOURCE_ROWS": ("engines.md", "up to {:,} rows"),
    "SPARK_ONE_FILE_ROWS": ("engines.md", "over {:,} rows"),
    "SPARK_DRIVER_LINKS": ("engines.md", "up to {:,} links"),
    "TABLE_ROWS": ("commands.md", "A table holds {:,} rows"),
    "KINSHIP_PAIRS": ("relationships.md", "takes {:,} pairs"),
    "PAIRINGS_PEOPLE": ("breeding.md", "at most {:,} members"),
    "DIVERSITY_PARTS": ("breeding.md", "takes {:,} values"),
    "LEVELS": ("schema.md", "over {:,} levels"),
    "LEVELS_ROWS": ("schema.md", "or {:,} rows"),
    "CHART_PEOPLE": ("pictures.md", "holds {:,} people"),
    "CHART_LINKS": ("pictures.md", "and {:,} links"),
    "CHART_BENDS": ("pictures.md", "over {:,} rows in all"),
    "CHART_SECONDS": ("pictures.md", "after {:,} seconds"),
    "PAGE_PEOPLE": ("pictures.md", "page holds {:,} people"),
    "PAGE_LINKS": ("pictures.md", "and {:,} links"),
    "MERMAID_LINES": ("pictures.md", "stops at {:,} lines"),
    "MERMAID_CHARACTERS": ("pictures.md", "or {:,} characters"),
}


@pytest.mark.parametrize("name", sorted(filter(str.isupper, vars(limits).keys() - {"MEGABYTE"})))
def test_every_limit_is_documented(name):
    page, words = LIMITS[name]
    limit = getattr(limits, name)
    assert words.format(limit // limits.MEGABYTE if " MB" in words else limit) in " ".join(PAGES[page].split())


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", text):
            assert (PROJECT / ("" if page == "README.md" else "docs") / target).exists(), (page, target)
