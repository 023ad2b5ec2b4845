-- Format 3: a table's attributes stay in its own columns, and a change reads only the rows that it concerns.
--
-- A table famsql_cells_N now also has `person`, the number of each row's person, and its attributes may be typed.
-- The first change to an upgraded store interprets its cells again, which adds that column and fills the new tables.
-- Until then, all its attributes are in famsql_merged_values. A death in famsql_vital_dates has no date_number if a
-- correction cleared it. The couples, events, dates and people that follow from a table's column of spouses have a
-- negative source, and each change replaces them.

DROP TABLE famsql_converging;

-- BEGIN MOVING ROWS

CREATE TABLE famsql_old_people AS
SELECT source, person FROM famsql_stated_people;

CREATE TABLE famsql_old_links AS
SELECT source, child, parent, is_father, is_mother, selfed, kind_code FROM famsql_stated_links;

-- END MOVING ROWS

-- What each source's cells state. These rows stay until the source goes, or is interpreted again.

DROP TABLE famsql_stated_people;

-- One for each row that lists a person. `born` and `died` are numbers in famsql_dates.
CREATE TABLE famsql_stated_people (
    source INTEGER,
    person INTEGER,
    name TEXT,
    sex TEXT,
    born INTEGER,
    died INTEGER,
    family TEXT
);

DROP TABLE famsql_stated_links;

-- kind_code is NULL where the source does not say. The source and `line` lead to the row's other cells. `may_self`
-- says that the same parent twice in that row would be a selfing.
CREATE TABLE famsql_stated_links (
    source INTEGER,
    child INTEGER,
    parent INTEGER,
    is_father BOOLEAN,
    is_mother BOOLEAN,
    selfed BOOLEAN,
    kind_code TINYINT,
    line BIGINT,
    may_self BOOLEAN
);

-- The rows that could not be interpreted, and the values that were left unknown.
CREATE TABLE famsql_stated_problems (source INTEGER, line BIGINT, severity TEXT, rule TEXT, person TEXT, detail TEXT);

-- The attribute in each column c`slot` of the table famsql_cells_`number`. NULL where each row names its own.
CREATE TABLE famsql_attribute_columns (number INTEGER, slot INTEGER, attribute TEXT);

-- How many of a source's cells have each form of forms.sql, from which the types in the view `details` are chosen.
-- `is_direct` says that the views read these cells from the source's own table.
CREATE TABLE famsql_stated_forms (
    source INTEGER,
    attribute TEXT,
    form TEXT,
    digits INTEGER,
    decimals INTEGER,
    bits INTEGER,
    cells BIGINT,
    is_direct BOOLEAN
);

-- What keeps an update in force. A position counts the loads, as in famsql_source_records.

-- For each fact that an update corrects, the values that the other sources last gave, or one NULL if they gave none.
-- `since` is the position of the load that brought a value which was new, and which so outranks earlier updates.
-- For an attribute of one link, the field is `link:` and a title, and kind_code holds the parent's number.
-- For a parent cell as it was written, the field is `cell:` and a role.
CREATE TABLE famsql_seen_values (person INTEGER, field TEXT, kind_code INTEGER, value TEXT, since INTEGER);

-- The people whom an update mentions, but who left the source that listed them at the load with this position, or whose
-- id or parent's id then became someone else's. `name` and `year` (of birth) are what that source last said of them.
CREATE TABLE famsql_departures (person INTEGER, position INTEGER, is_renumbered BOOLEAN, name TEXT, year INTEGER);

-- What follows from all the sources and edits.

-- The people whose attributes had to be merged, from several rows or with a correction. Everyone else's are read
-- from their one row.
CREATE TABLE famsql_merged_people (person INTEGER);

-- Those people's attributes, and everyone's PLINK family. `is_known` is false for a word such as NA, and for the value
-- of a merged duplicate where the person who was kept has their own.
CREATE TABLE famsql_merged_values (person INTEGER, attribute TEXT, value TEXT, is_known BOOLEAN);

-- BEGIN MOVING ROWS

INSERT INTO famsql_stated_people
SELECT source, person, NULL AS name, NULL AS sex, NULL AS born, NULL AS died, NULL AS family FROM famsql_old_people;

INSERT INTO famsql_stated_links
SELECT source, child, parent, is_father, is_mother, selfed, kind_code, NULL AS line, FALSE AS may_self
FROM famsql_old_links;

INSERT INTO famsql_merged_values
SELECT person.number AS person, cell.attribute, cell.value, marker.value IS NULL AS is_known
FROM famsql_attributes AS cell
INNER JOIN famsql_person_ids AS person ON cell.id = person.id
LEFT JOIN famsql_unknown_values AS marker ON cell.attribute = marker.attribute AND cell.value = marker.value;

DROP TABLE famsql_old_people;

DROP TABLE famsql_old_links;

-- END MOVING ROWS

DROP TABLE famsql_attributes;

DROP TABLE famsql_unknown_values;

-- For the same people, the known values in the rows that state their links, after corrections. `entry` tells apart
-- several rows that state one link.
CREATE TABLE famsql_merged_link_values (child INTEGER, parent INTEGER, entry BIGINT, attribute TEXT, value TEXT);
