-- The positions of those attribute columns of the view `details` in which anyone has a value. It is for narrowed views,
-- in which all values count as merged.
SELECT DISTINCT place FROM famsql_detail_cells;
