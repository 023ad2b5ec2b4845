-- The private tables beneath the views. They have no keys or constraints: the load makes rows
-- unique, and an index would make it four times slower on DuckDB.

CREATE TABLE famsql_migrations (version INTEGER, name TEXT);

-- JSON values that describe the last load.
CREATE TABLE famsql_settings (name TEXT, value TEXT);

-- When rows disagree on a link's kind, the lowest code wins.
CREATE TABLE famsql_kinds (kind_code TINYINT, kind TEXT, followed BOOLEAN);

-- One row for each child and parent. A selfed child's one parent is both father and mother.
-- The keys are hashes of the ids, not unique, which only speed up scans. Only DuckDB fills them.
CREATE TABLE famsql_links (
    child TEXT,
    parent TEXT,
    is_father BOOLEAN,
    is_mother BOOLEAN,
    selfed BOOLEAN,
    kind_code TINYINT,
    followed BOOLEAN,
    child_key BIGINT,
    parent_key BIGINT
);

-- People of whom more is known than their links tell. The view `people` adds the rest.
CREATE TABLE famsql_people (id TEXT, name TEXT, sex TEXT, born INTEGER, died INTEGER, family TEXT);

CREATE TABLE famsql_attributes (id TEXT, attribute TEXT, value TEXT);

-- What a load set aside or doubted, which cannot be worked out again from the other tables.
CREATE TABLE famsql_findings (severity TEXT, rule TEXT, person TEXT, detail TEXT);
