-- The numbers of those whose $signs show it. A recent birth outranks another event's date, which may be a slip.
SELECT number FROM $signs
WHERE was_there_long_ago AND NOT is_recent;
