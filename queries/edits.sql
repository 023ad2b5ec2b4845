-- One row for each correction that `famsql edit` made. A later one outranks an earlier one. A merge of
-- several pairs has a row for each pair.
-- number: What `famsql edit undo` takes.
-- action: link, unlink, set, merge or remove.
-- person: The id of the child, or of the person who is changed, kept or removed.
-- detail: The parent, the fields or the duplicate. NULL for remove.
SELECT number, action, person, detail FROM famsql_edit_records;
