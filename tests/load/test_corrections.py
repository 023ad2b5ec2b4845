"""Updates and edits over time: each holds until a source says something new, and an edit follows its person."""

import os
from pathlib import Path

import pytest
from helpers import ids_of, links_of, refused, run, write, write_gedcom

import famsql

pytestmark = pytest.mark.slow  # each is a history of several changes

HERD = "id,sire,state / S1,, / S2,, / K1,S1,alive / K2,S1,alive / K3,S1,alive"
STAFF = "id,name,manager / 1,Ada, / 2,Bob,1 / 3,Cy,1 / 4,Dee,2"


def states(family):
    return [state for (state,) in family.sql("SELECT state FROM details WHERE id LIKE 'K%' ORDER BY id")]


def source_names(family):
    return [os.path.basename(source) for (source,) in family.sql("SELECT source FROM sources")]


def stale_edits(family):
    return [detail for (detail,) in family.sql("SELECT detail FROM problems WHERE rule = 'stale_edit'")]


def update(family, text, name="news.csv", **options):
    return family.load(write(text, name), update=True, **options)


def parents_of(family, child):
    return [parent for one, parent in links_of(family) if one == child]


@pytest.fixture
def herd(family):
    family.load(write(HERD))
    return family


@pytest.fixture
def staff(family):
    family.load(write(STAFF))
    return family


def test_three_weekly_updates_from_one_file_name_all_stand(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(write(HERD))
        for row in ("K1,dead", "K2,sold", "K3,lent"):
            update(family, f"id,state / {row}")
        assert states(family) == ["dead", "sold", "lent"]
        assert source_names(family) == ["family.csv", "news.csv", "news.csv#2", "news.csv#3"]


def test_unload_takes_one_update_by_its_number_or_all_by_their_path(herd):
    for row in ("K1,dead", "K2,sold", "K3,lent"):
        update(herd, f"id,state / {row}")
    herd.unload("news.csv#2")
    assert states(herd) == ["dead", "alive", "lent"]
    herd.unload("news.csv#1")
    update(herd, "id,state / K2,lost")
    assert (states(herd), source_names(herd)[1:]) == (["alive", "lost", "lent"], ["news.csv#3", "news.csv#4"])
    herd.unload("news.csv")
    assert (states(herd), source_names(herd)) == (["alive"] * 3, ["family.csv"])


def test_the_same_update_again_changes_nothing_however_it_was_saved(herd):
    update(herd, "id,state / K1,dead / K2,dead")
    update(herd, "id,state / K1,sold", "other.csv")
    update(herd, 'id,state / "K2",dead / K1 ,dead')
    assert (states(herd), source_names(herd)) == (["sold", "dead", "alive"], ["family.csv", "news.csv", "other.csv"])


def test_appending_an_update_again_corrects_only_the_last_one(herd):
    update(herd, "id,state / K1,dead")
    update(herd, "id,state / K2,slod")
    herd.load(write("id,state / K3,sold", "news.csv"), append=True)
    assert (states(herd), source_names(herd)[1:]) == (["dead", "alive", "sold"], ["news.csv", "news.csv#2"])


def test_an_update_stays_when_its_file_leaves_the_folder(herd):
    write("id,state / K1,dead", "inbox/monday.csv")
    herd.load("inbox", update=True)
    os.remove("inbox/monday.csv")
    write("id,state / K2,sold", "inbox/tuesday.csv")
    herd.load("inbox", update=True)
    assert states(herd) == ["dead", "sold", "alive"]


def test_an_update_holds_until_its_source_has_a_third_value(engine):
    run("load", write(HERD), "--engine", engine)
    run("load", write("id,sire,state / K1,S2,dead / K2,,dead / K3,,dead", "news.csv"), "--update")
    assert run("load", "family.csv", "-q").stderr == ""
    newer = HERD.replace("K1,S1,alive", "K1,S3,sold").replace("K2,S1,alive", "K2,S1,dead")
    told = run("load", write(newer), "-q").stderr
    assert "state of K1 is now 'sold' and not 'dead'; father of K1 is now 'S3' and not 'S2'." in told
    assert run("load", "family.csv", "-q").stderr == ""
    with famsql.open() as family:
        assert (states(family), parents_of(family, "K1")) == (["sold", "dead", "dead"], ["S3"])
        family.load(write(HERD))  # K2's source had caught up, so alive is news there
        assert states(family) == ["alive", "alive", "dead"]


def test_a_source_that_is_appended_later_is_judged_by_its_value(herd):
    update(herd, "id,state / K1,dead / K2,dead")
    herd.load(write("id,state / K1,alive / K2,sold", "vet.csv"), append=True)
    assert states(herd) == ["dead", "sold", "alive"]
    herd.unload("vet.csv")
    assert states(herd) == ["dead", "dead", "alive"]


def test_an_edit_gives_way_to_a_third_value_and_says_so(herd):
    herd.edit("set", "K1", "state=breeding", "name=Kay")
    herd.edit("link", "K2", "S2", role="father")
    assert update(herd, "id,sire,state / K1,,alive / K2,S1,").warnings == []
    assert (states(herd)[0], parents_of(herd, "K2")) == ("breeding", ["S2"])
    told = update(herd, "id,sire,state / K1,,dead / K2,S3,")
    assert "edit 1 (set K1 state=breeding, name=Kay) gave way" in told.notes()[0] and len(stale_edits(herd)) == 2
    assert (states(herd)[0], parents_of(herd, "K2"), herd.find("Kay").count()) == ("dead", ["S3"], 1)
    update(herd, "id,state / K1,alive")
    assert states(herd)[0] == "alive"
    herd.unload("news.csv")
    assert (states(herd)[0], parents_of(herd, "K2"), stale_edits(herd)) == ("breeding", ["S2"], [])


def test_an_edit_outranks_what_came_before_it(herd):
    update(herd, "id,state / K1,dead")
    herd.edit("set", "K1", "state=sold")
    herd.load("family.csv")
    herd.unload("news.csv")
    assert (states(herd)[0], stale_edits(herd)) == ("sold", [])


def test_a_date_in_another_spelling_is_no_news(family):
    family.load(write("id,sire,born / a,x,1990-03-24"))
    family.edit("set", "a", "born=1991")
    family.load(write("id,sire,born / a,x,24 Mar 1990"))
    assert family.sql("SELECT born FROM people WHERE id = 'a'").rows() == [(1991,)]


def test_a_move_by_edits_gives_way_to_later_moves(staff):
    staff.edit("link", "4", "3")
    staff.edit("unlink", "4", "2")
    staff.load("family.csv")
    assert parents_of(staff, "4") == ["3"]
    for manager in "12":
        update(staff, f"id,manager / 4,{manager}")
        assert parents_of(staff, "4") == [manager]


def test_someone_who_leaves_their_source_is_not_kept_by_an_older_update(staff):
    update(staff, "id,manager,room / 4,3,9 / 3,,8 / 5,1,7")
    staff.edit("set", "4", "name=Dee B")
    told = staff.load(write(STAFF.removesuffix(" / 4,Dee,2")))
    assert ids_of(staff) == ["1", "2", "3", "5"] and told.lost == (1, 1) and "no longer apply to 4" in str(told)
    assert staff.sql("SELECT id FROM attributes").rows() == [("3",), ("5",)]
    staff.edit("set", "1", "name=Ava")
    assert ids_of(staff) == ["1", "2", "3", "5"]
    update(staff, "id,manager / 4,1")
    assert (parents_of(staff, "4"), staff.sql("FROM attributes WHERE id = '4'").rows()) == (["1"], [])


def test_nor_are_they_kept_as_a_parent(staff):
    update(staff, "id,manager / 3,4")
    staff.load(write(STAFF.removesuffix(" / 4,Dee,2")))
    assert links_of(staff) == [("2", "1"), ("3", "1")] and "4" not in ids_of(staff)


def test_empty_cells_erase_only_when_asked_to(engine):
    run("load", write("id,name,sire,dam,state / K1,Kay,S,D,alive / K2,,S,D,"), "--engine", engine)
    write("id,name,sire,state / K1,,0,NA / K2,,S,", "news.csv")
    assert "3 empty cells left a value standing" in run("load", "news.csv", "--update").stderr
    assert "Add --update" in refused("load", "news.csv", "--erase")
    run("load", "news.csv", "--update", "--erase")
    run("load", "family.csv")
    with famsql.open() as family:
        assert family.sql("SELECT name, state FROM details WHERE id = 'K1'").rows() == [(None, None)]
        assert (parents_of(family, "K1"), parents_of(family, "K2")) == (["D"], ["D", "S"])
        family.unload("news.csv")
        assert (states(family), parents_of(family, "K1")) == (["alive", None], ["D", "S"])


def test_an_erased_father_ends_a_selfing(family):
    family.load(write("id,sire,dam / P,, / k,P,self"))
    update(family, "id,sire / k,", erase=True)
    assert family.sql("SELECT parent, role FROM parents").rows() == [("P", "mother")]


PEOPLE = {
    "ann": "1 NAME Ann /Reed/ / 1 BIRT / 2 DATE 1900",
    "zoe": "1 NAME Zoe /Reed/ / 1 BIRT / 2 DATE 1990",
    "bob": "1 NAME Bob /Reed/ / 1 SEX M / 1 BIRT / 2 DATE 1870",
    "rob": "1 NAME Robert /Reed/ / 1 SEX M / 1 BIRT / 2 DATE 1870",
    "cy": "1 NAME Cy /Reed/ / 1 SEX M / 1 BIRT / 2 DATE 1875",
    "al": "1 NAME Al /Reed/ / 1 SEX M / 1 BIRT / 2 DATE 1872",
}


def tree(*order, **changed):
    """The people, numbered in this order. Cy is Ann's father."""
    records = [f"0 @I{n}@ INDI / {(PEOPLE | changed)[person]}" for n, person in enumerate(order, 1)]
    if {"cy", "ann"} <= set(order):
        records.append(f"0 @F1@ FAM / 1 HUSB @I{order.index('cy') + 1}@ / 1 CHIL @I{order.index('ann') + 1}@")
    return write_gedcom(" / ".join(records))


def by_name(family):
    names = dict(family.sql("SELECT id, name FROM people"))
    deaths = dict(family.sql("SELECT name, died FROM people"))
    return deaths, [(names[child], names[parent]) for child, parent in links_of(family)]


def test_edits_follow_their_people_through_a_renumbered_file(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(tree("ann", "zoe", "bob", "rob", "cy", "al"))
        family.edit("set", "Ann Reed", "died=1970")
        family.edit("link", "I1", "I4", role="father")
        if any_engine != "spark":
            family.edit("merge", "I3", "I4")
            family.edit("remove", "I6")
        before = by_name(family)
        told = family.load(tree("zoe", "al", "ann", "cy", "bob", "rob"))
        assert by_name(family) == before and before[0]["Ann Reed"] == 1970
        assert "edit 1 from I1 to I3" in told.notes()[0] and stale_edits(family) == []


def died(family):
    return family.sql("SELECT name FROM people WHERE died = 1970").rows()


@pytest.mark.parametrize(
    ("record", "is_same"),
    [
        ("1 NAME Anne /Read/ / 1 BIRT / 2 DATE 1900", True),
        ("1 NAME Zoe /Reed/ / 1 BIRT / 2 DATE 1900", False),
        ("1 NAME Ann Marie /Reed/", True),
        ("1 NAME Ann /Kim/ / 1 BIRT / 2 DATE 3 MAR 1900", True),
        ("1 NAME Ann /Reed/ / 1 BIRT / 2 DATE 1901", True),
        ("1 NAME Ann /Reed/ / 1 BIRT / 2 DATE 1930", False),
        ("1 NAME Anna /Reed/ / 1 BIRT / 2 DATE 1902", False),
    ],
)
def test_a_corrected_spelling_is_the_same_person_and_a_stranger_is_not(family, record, is_same):
    family.load(tree("ann", "bob"))
    family.edit("set", "I1", "died=1970")
    for _ in range(2):
        family.load(tree("ann", "bob", ann=record))
        assert (bool(died(family)), bool(stale_edits(family))) == (is_same, not is_same)
    if not is_same:
        family.load(tree("bob", "ann"))
        assert (died(family), stale_edits(family)) == ([("Ann Reed",)], [])


def test_a_twin_who_takes_the_id_is_someone_else(family):
    twin = PEOPLE["ann"].replace("Ann", "Anna")
    family.load(tree("ann", "zoe", zoe=twin))
    family.edit("set", "I1", "died=1970")
    family.load(tree("zoe", zoe=twin))
    assert died(family) == [] and "may no longer mean them" in stale_edits(family)[0]


def test_a_uid_outranks_the_name(family):
    uid = "0123456789abcdef0123456789abcdef"
    family.load(tree("ann", "zoe", ann=f"{PEOPLE['ann']} / 1 _UID {uid}"))
    family.edit("set", "I1", "died=1970")
    family.load(tree("ann", "zoe", zoe=f"1 NAME Nancy /Kim/ / 1 _UID {uid.upper()}1A2B"))
    assert died(family) == [("Nancy Kim",)]


def test_removing_a_duplicate_never_moves_to_the_one_who_stays(family):
    family.load(tree("ann", "zoe", zoe=PEOPLE["ann"]))
    family.edit("remove", "I2")
    family.load(tree("ann"))
    assert ids_of(family) == ["I1"]


def test_an_edit_stays_within_its_own_file(family):
    family.load(os.replace(tree("ann", "bob"), "cousin.ged") or "cousin.ged", tree("bob", "ann"), prefix="{file}:")
    family.edit("set", "tree:I2", "died=1970")
    family.load(tree("ann", "bob"), append=True)
    assert family.sql("SELECT id FROM people WHERE died = 1970").rows() == [("tree:I1",)]


def test_an_edit_follows_a_renumbered_row_of_a_sheet(family):
    family.load(write("id,first name,last name,father / 1,Ann,Reed,3 / 2,Zoe,Reed,3 / 3,Bob,Reed,"))
    family.edit("set", "1", "died=1970")
    family.load(write("id,first name,last name,father / 1,Bob,Reed, / 2,Ann,Reed,1 / 3,Zoe,Reed,1"))
    assert died(family) == [("Ann Reed",)]


def test_a_name_that_an_update_gave_first_is_the_same_person(family):
    family.load(write("id,name,sire / 1,Calf,9"))
    family.edit("set", "1", "died=1970")
    update(family, "id,name / 1,Bella")
    family.load(write("id,name,sire / 1,Bella,9"))
    assert died(family) == [("Bella",)]


def test_a_week_without_news_is_no_error(herd):
    update(herd, "id,state / K1,dead")
    assert update(herd, "id,state").lost == (0, 0) and states(herd)[0] == "dead"


@pytest.mark.parametrize(
    ("withdrawn", "state"), [("news.csv#1", "dead"), ("news.csv#2", "sick"), ("news.csv", "breeding")]
)
def test_an_edit_returns_only_when_all_the_news_is_unloaded(herd, withdrawn, state):
    herd.edit("set", "K1", "state=breeding")
    update(herd, "id,state / K1,sick")
    update(herd, "id,state / K1,dead")
    herd.unload(withdrawn)
    assert states(herd)[0] == state


def test_an_edit_returns_when_a_mistaken_update_is_corrected(herd):
    herd.edit("set", "K1", "state=breeding")
    update(herd, "id,state / K1,dead")
    herd.load(write("id,state / K2,dead", "news.csv"), append=True)
    assert (states(herd), stale_edits(herd)) == (["breeding", "dead", "alive"], [])


def test_a_number_in_another_spelling_is_no_news(family):
    family.load(write("id,sire,kg,ok / a,x,10.50,TRUE / b,x,3.00,"))
    family.edit("set", "a", "kg=11", "ok=no")
    update(family, "id,kg / b,4")
    assert family.load(write("id,sire,kg,ok / a,x,10.5,true / b,x,3,")).warnings == []
    assert family.sql("SELECT kg, ok FROM details WHERE kg > 0 ORDER BY id").rows() == [(11, "no"), (4, None)]


@pytest.mark.parametrize(
    "later",
    [
        "1,,2015,,9",  # a child without a name
        "1,,,,9",
        "1,John Smith,,bbb,9",  # the namesake
    ],
)
def test_an_edit_never_lands_on_a_newcomer_at_its_id(family, later):
    family.load(write("id,name,born,uid,father / 1,John Smith,,aaa,9 / 2,John Smith,,bbb,9"))
    family.edit("set", "1", "died=1970")
    family.load(write(f"id,name,born,uid,father / {later}"))
    assert died(family) == [] and len(stale_edits(family)) == 1


def test_a_name_alone_moves_an_edit_only_if_others_were_renumbered_too(family):
    family.load(write("id,name,sire / 1,Bella,9 / 2,Dot,9"))
    family.edit("set", "1", "died=1970")
    family.load(write("id,name,sire / 11,Bella,9 / 12,Dot,9"))
    assert died(family) == [("Bella",)]
    family.load(write("id,name,sire / 12,Dot,9 / 13,Bella,8"))
    assert died(family) == []


def test_unloading_a_cousins_file_moves_no_edit_to_ones_own(family):
    text = "id,name,born,father / 1,Ann Reed,1900,9"
    family.load(write(text, "a.csv"), write(text, "b.csv"), prefix="{file}:")
    family.edit("remove", "b:1")
    family.unload("b.csv")
    assert "a:1" in ids_of(family)


def test_an_edit_follows_through_a_file_that_is_loaded_as_an_update(family):
    family.load(tree("ann", "zoe"))
    family.edit("set", "I1", "died=1970")
    for order in (("zoe", "ann"), ("bob", "zoe", "ann")):
        family.load(tree(*order), update=True)
        assert died(family) == [("Ann Reed",)]


def test_a_father_who_leaves_the_file_stays_the_father_that_an_update_gave(herd):
    update(herd, "id,sire,state / K1,S2, / S2,,sold")
    herd.load(write(HERD.replace(" / S2,,", "")))
    assert parents_of(herd, "K1") == ["S2"] and herd.sql("FROM attributes WHERE id = 'S2'").rows() == []


def test_a_file_that_lags_behind_the_updates_undoes_none(herd):
    update(herd, "id,state / K1,sick")
    update(herd, "id,state / K1,dead")
    assert herd.load(write(HERD.replace("K1,S1,alive", "K1,S1,sick"))).warnings == []
    assert states(herd)[0] == "dead"


def test_a_value_returns_after_its_source_had_caught_up_with_an_erasure(herd):
    update(herd, "id,state / K1,", erase=True)
    herd.edit("set", "K2", "state=")
    herd.load(write(HERD.replace("S1,alive", "S1,")))
    herd.load(write(HERD))
    assert states(herd) == ["alive"] * 3


def test_loading_all_the_files_again_adds_this_weeks_update(herd):
    update(herd, "id,state / K1,dead")
    assert "no update was added" in str(herd.load("family.csv", "news.csv"))
    herd.load(write(HERD.replace("K2,S1,alive", "K2,S1,sick")), write("id,state / K2,sold", "news.csv"))
    assert states(herd) == ["dead", "sold", "alive"]


def test_an_update_ends_when_its_id_is_given_to_someone_else(family):
    family.load(tree("ann", "zoe", "bob", "al", "cy"))
    update(family, "id,died,mother / I1,1970, / I3,,I2 / I4,1950,")
    told = family.load(tree("zoe", "ann", "bob", "al", "cy"))
    assert "no longer apply to I1, I2, I3," in told.notes()[0]
    deaths, links = by_name(family)
    assert ({name for name in deaths if deaths[name]}, links) == ({"Al Reed"}, [("Ann Reed", "Cy Reed")])


def test_namesakes_are_told_apart_by_their_parents_or_not_at_all(family):
    fathers = "id,name,born,father / 8,Al,, / 9,Bo,,"
    family.load(write(f"{fathers} / 1,John,1880,8 / 2,John,1880,9 / 3,John,1880,9"))
    family.edit("set", "1", "died=1970")
    family.edit("remove", "2")
    family.load(write(f"{fathers} / 3,John,1880,8 / 2,John,1880,9"))
    assert family.sql("SELECT id, died FROM people WHERE name = 'John'").rows() == [("2", None), ("3", 1970)]


def test_someone_whom_only_edits_name_is_not_the_stranger_who_gets_their_id(family):
    family.load(tree("ann"))
    family.edit("link", "I1", "I2", role="mother")
    family.edit("set", "I2", "name=Meg Hill")
    family.load(tree("ann", "zoe"))
    assert links_of(family) == []


def hidden(family):
    family.export("people", output="shown.csv", hide_living=True)
    return [line.split(",")[0] for line in Path("shown.csv").read_text().splitlines()[1:] if "Reed" not in line]


@pytest.mark.parametrize("death", ["1 DEAT Y", "1 DEAT / 2 DATE 2001 / 2 PLAC Leeds / 1 BURI / 2 DATE 2001"])
def test_someone_whose_death_a_correction_clears_is_hidden_as_living(family, death):
    family.load(tree("ann", "zoe", "cy", zoe=f"{PEOPLE['zoe']} / {death}"))
    assert hidden(family) == []
    family.edit("set", "I2", "died=")
    assert hidden(family) == ["I2"]
    family.edit("undo")
    update(family, "id,died / I2,", erase=True)
    assert hidden(family) == ["I2"]


def test_a_mark_of_privacy_never_gives_way_or_lapses_in_silence(family):
    family.load(tree("ann", "bob"))
    family.edit("set", "I1", "restriction=confidential")
    family.load(tree("ann", "bob", ann=f"{PEOPLE['ann']} / 1 RESN locked"))
    assert hidden(family) == ["I1"]
    family.load(tree("bob", "ann", ann=PEOPLE["ann"].replace("Ann", "Anne")))
    with pytest.raises(famsql.QueryError, match="mark them again"):
        hidden(family)


def test_a_hidden_persons_name_in_the_source_stays_hidden_after_an_edit(family):
    family.load(tree("bob", "zoe", bob=f"{PEOPLE['bob']} / 1 OCCU Tutor to Zoe Reed"))
    family.edit("set", "I2", "name=Someone")
    family.export(output="out.ged", hide_living=True)
    assert "Zoe" not in Path("out.ged").read_text()


@pytest.mark.parametrize("absence", [[], ["1,Al,1920,"]])
def test_an_update_ends_when_a_newcomer_gets_its_id(family, absence):
    family.load(write("id,name,born,father / 1,Al,1920, / 3,Cy,1950,1 / 2,Bob,1950,1"))
    update(family, "id,died / 2,1970")
    for rows in (*absence, "1,Al,1920, / 2,Zoe,1990,1"):
        family.load(write(f"id,name,born,father / 3,Cy,1950,1 / {rows}"))
    assert died(family) == []


def test_an_updates_mark_of_privacy_never_lapses_in_silence(family):
    family.load(tree("ann", "bob"))
    update(family, "id,restriction / I1,privacy")
    family.load(tree("bob", "ann"))
    family.edit("set", "I2", "restriction=privacy")
    with pytest.raises(famsql.QueryError, match=r"news\.csv marks I1 as private"):
        hidden(family)
    family.unload("news.csv")
    assert hidden(family) == ["I2"]


OFFICE = "1,Ada,, / 4,Di,,1 / 7,Ed,,1 / 8,Flo,,1"


@pytest.mark.parametrize(
    ("before", "after", "holder"),
    [
        ("2,Jo Li,,1 / 3,Cy,,1", "9,Jo Li,,4 / 10,Cy,,7", None),  # two new hires have the names of two leavers
        ("2,Jo Li,,1 / 3,Jo Li,,4", "2,Jo Li,,4 / 3,Jo Li,,1", "2"),
        ("2,Jo Li,,1 / 3,Jo Li,,1", "2,Jo Li,,4 / 3,Jo Li,,1", "2"),
        ("2,Jo Li,,1 / 3,Jo Li,,1", "2,Jo Li,,1", "2"),
        ("2,,,1 / 3,Daisy,,1", "2,Daisy,,1", "2"),
        ("2,Calf,2020,1", "2,Bella,2020,1", "2"),
        ("2,Ann Reed,,1", "2,Ann Kowalski,,1", "2"),
        ("2,Rose,2024,1", "2,Rose,1964,1", "2"),  # as the edit had it
    ],
)
def test_where_ids_are_stable_an_edit_stays_with_its_id(family, before, after, holder):
    family.load(write(f"id,name,born,boss / {OFFICE} / {before}"))
    family.edit("set", "2", "pay=5", "born=1964")
    family.load(write(f"id,name,born,boss / {OFFICE} / {after}"))
    assert [id for id, *_ in family.sql("FROM attributes")] == ([holder] if holder else [])


def test_a_manager_who_leaves_brings_no_older_update_back(staff):
    update(staff, "id,manager / 4,1")
    update(staff, "id,manager / 4,3")
    staff.load(write(STAFF.replace(" / 3,Cy,1", "")))
    assert parents_of(staff, "4") == ["2"]


def test_a_stored_update_never_blocks_a_file_without_links(family):
    family.load(write("id,sire / K1, / K2,"))
    update(family, "id,kg / K2,1")
    assert family.load("family.csv").people == family.load("family.csv", "news.csv").people == 2
