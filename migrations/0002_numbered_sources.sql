-- Format 2: people are numbered, and the store keeps what each source said beside what follows from it.

-- What the sources said.

-- `record` is JSON: how the source was named and read, and its place among the others.
CREATE TABLE famsql_source_records (number INTEGER, source TEXT, options TEXT, record TEXT);

-- What a reader said of a source, which its cells do not show.
CREATE TABLE famsql_remarks (source INTEGER, line BIGINT, severity TEXT, rule TEXT, person TEXT, detail TEXT);

-- A plain link is two ordinary ids, whose meaning nothing can change, so it is kept only here. Every other row is
-- kept as text in a table famsql_cells_N, one for each header.
CREATE TABLE famsql_plain_links (source INTEGER, child INTEGER, parent INTEGER);

-- A GEDCOM file's whole text, in pieces, from which an export gives back what famsql does not model.
CREATE TABLE famsql_gedcom_texts (source INTEGER, piece INTEGER, text TEXT);

-- Its events, and the spouses of its families. An event of a couple has a row for each. A vital one is the birth or
-- death whose date is also in its person's cells, where another source or an edit may replace it.
CREATE TABLE famsql_stated_events (
    source INTEGER,
    id TEXT,
    partner TEXT,
    event TEXT,
    date TEXT,
    place TEXT,
    is_vital BOOLEAN,
    restriction TEXT
);

CREATE TABLE famsql_stated_couples (source INTEGER, one TEXT, other TEXT);

-- The names of the people who have several, with any surname between slashes.
CREATE TABLE famsql_stated_names (source INTEGER, id TEXT, name TEXT);

-- The user's corrections, in the order of their numbers. `record` is JSON, and the other columns show it.
CREATE TABLE famsql_edit_records (number INTEGER, action TEXT, person TEXT, detail TEXT, record TEXT);

-- What follows from those.

-- The links that the cells state, made anew at each change. kind_code is NULL where the source does not say.
CREATE TABLE famsql_stated_links (
    source INTEGER,
    child INTEGER,
    parent INTEGER,
    is_father BOOLEAN,
    is_mother BOOLEAN,
    selfed BOOLEAN,
    kind_code TINYINT
);

-- Who has a row in each source.
CREATE TABLE famsql_stated_people (source INTEGER, person INTEGER);

-- Everyone. A person keeps their number for as long as a source mentions them.
CREATE TABLE famsql_person_ids (number INTEGER, id TEXT);

-- Those whom an edit has removed, or merged into another. The sources' statements still hold their numbers.
CREATE TABLE famsql_hidden_people (number INTEGER, id TEXT, merged_into INTEGER);

-- People of whom more is known than their id.
CREATE TABLE famsql_person_facts (
    number INTEGER,
    id TEXT,
    name TEXT,
    sex TEXT,
    born INTEGER,
    died INTEGER,
    family TEXT
);

-- Each date that could be read, once for each source or edit. Days are counted from 1 January of the year 1, and
-- earliest and latest spell them. They are NULL where the date is open.
CREATE TABLE famsql_dates (
    number INTEGER,
    source INTEGER,
    date TEXT,
    year INTEGER,
    first_day INTEGER,
    last_day INTEGER,
    earliest TEXT,
    latest TEXT
);

-- The dates that stand for each person's birth and death. There are several where rows agree only on the year.
CREATE TABLE famsql_vital_dates (person INTEGER, event TEXT, date_number INTEGER);

-- One row for each child and parent. A selfed child's one parent is both father and mother.
CREATE TABLE famsql_merged_links (
    child INTEGER,
    parent INTEGER,
    is_father BOOLEAN,
    is_mother BOOLEAN,
    selfed BOOLEAN,
    kind_code TINYINT,
    followed BOOLEAN
);

-- The attributes that are columns of the view `details`, and which values of any attribute say that it is unknown.
CREATE TABLE famsql_detail_places (attribute TEXT, place INTEGER);

CREATE TABLE famsql_unknown_values (attribute TEXT, value TEXT);

-- Every child who reaches one grandparent through two parents, and perhaps some who do not.
CREATE TABLE famsql_converging (child INTEGER);

-- BEGIN MOVING ROWS

-- Format 1 kept only the merged result, which becomes source 0.

INSERT INTO famsql_person_ids
SELECT row_number() OVER (ORDER BY id) - 1 AS number, id
FROM (
    SELECT id FROM famsql_people
    UNION
    SELECT child AS id FROM famsql_links
    UNION
    SELECT parent AS id FROM famsql_links
) AS everyone;

INSERT INTO famsql_person_facts
SELECT ids.number, person.id, person.name, person.sex, person.born, person.died, person.family
FROM famsql_people AS person
INNER JOIN famsql_person_ids AS ids ON person.id = ids.id
WHERE coalesce(person.name, person.sex, person.family) IS NOT NULL OR coalesce(person.born, person.died) IS NOT NULL;

INSERT INTO famsql_merged_links
SELECT
    child.number AS child,
    parent.number AS parent,
    link.is_father,
    link.is_mother,
    link.selfed,
    link.kind_code,
    link.followed
FROM famsql_links AS link
INNER JOIN famsql_person_ids AS child ON link.child = child.id
INNER JOIN famsql_person_ids AS parent ON link.parent = parent.id
ORDER BY child.number;

-- Format 1 cannot tell a birth that was stated from one that was assumed, which most are.
INSERT INTO famsql_plain_links
SELECT 0 AS source, child, parent FROM famsql_merged_links
WHERE NOT (is_father OR is_mother OR selfed OR kind_code > 0);

INSERT INTO famsql_stated_links
SELECT 0 AS source, child, parent, is_father, is_mother, selfed, nullif(kind_code, 0) AS kind_code
FROM famsql_merged_links
WHERE is_father OR is_mother OR selfed OR kind_code > 0;

-- It also gave a row to each PLINK parent who had none, with nothing in it but the child's family.
INSERT INTO famsql_stated_people
SELECT 0 AS source, ids.number AS person
FROM famsql_people AS person
INNER JOIN famsql_person_ids AS ids ON person.id = ids.id
WHERE
    CASE
        WHEN person.family IS NULL OR coalesce(person.name, person.sex) IS NOT NULL THEN TRUE
        WHEN coalesce(person.born, person.died) IS NOT NULL THEN TRUE
        WHEN ids.number IN (SELECT link.child FROM famsql_merged_links AS link) THEN TRUE
        WHEN person.id IN (
                SELECT cell.id FROM famsql_attributes AS cell
                WHERE cell.attribute <> 'family'
            ) THEN TRUE
        WHEN ids.number IN (
                SELECT link.parent FROM famsql_merged_links AS link
                WHERE link.is_father OR link.is_mother
            ) THEN FALSE
        ELSE TRUE
    END;

-- id, name, sex, born, died, family
CREATE TABLE famsql_cells_1 AS
SELECT
    0 AS source,
    0 AS line,
    ids.id AS c0,
    facts.name AS c1,
    facts.sex AS c2,
    CASE WHEN facts.born < 0 THEN (0 - facts.born) || ' BC' ELSE cast(facts.born AS TEXT) END AS c3,
    CASE WHEN facts.died < 0 THEN (0 - facts.died) || ' BC' ELSE cast(facts.died AS TEXT) END AS c4,
    facts.family AS c5
FROM famsql_stated_people AS listed
INNER JOIN famsql_person_ids AS ids ON listed.person = ids.number
LEFT JOIN famsql_person_facts AS facts ON listed.person = facts.number;

-- child, parent, the parent again if selfed, role, kind, family
CREATE TABLE famsql_cells_2 AS
SELECT
    0 AS source,
    0 AS line,
    link.child AS c0,
    link.parent AS c1,
    CASE WHEN link.selfed THEN link.parent END AS c2,
    CASE WHEN link.is_father THEN 'father' WHEN link.is_mother THEN 'mother' END AS c3,
    CASE WHEN link.kind_code > 0 THEN kinds.kind END AS c4,
    child.family AS c5
FROM famsql_links AS link
INNER JOIN famsql_kinds AS kinds ON link.kind_code = kinds.kind_code
LEFT JOIN famsql_people AS child ON link.child = child.id
WHERE link.is_father OR link.is_mother OR link.selfed OR link.kind_code > 0;

INSERT INTO famsql_cells_2
SELECT source, line, c0, c1, c2, 'mother' AS c3, c4, c5 FROM famsql_cells_2
WHERE c2 IS NOT NULL AND c3 = 'father';

-- id, attribute, value
CREATE TABLE famsql_cells_3 AS
SELECT 0 AS source, 0 AS line, id AS c0, attribute AS c1, value AS c2 FROM famsql_attributes;

INSERT INTO famsql_remarks
SELECT 0 AS source, NULL AS line, severity, rule, person, detail FROM famsql_findings;

INSERT INTO famsql_converging
SELECT DISTINCT child
FROM (
    SELECT younger.child
    FROM famsql_merged_links AS younger
    INNER JOIN famsql_merged_links AS older ON younger.parent = older.child
    WHERE younger.followed AND older.followed
    GROUP BY younger.child, older.parent
    HAVING count(*) > 1
) AS repeated;

-- END MOVING ROWS

DROP TABLE famsql_links;

DROP TABLE famsql_people;
