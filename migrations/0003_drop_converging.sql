-- Format 3. Some keys of the JSON in famsql_settings have new names, which an older famsql would misread.

-- This table listed the children whose parents share a parent, for a query that is gone.
DROP TABLE famsql_converging;
