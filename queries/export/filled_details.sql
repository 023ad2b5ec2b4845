-- The positions of those attribute columns of the view `details` in which anyone has a value.
SELECT DISTINCT place FROM famsql_detail_cells;
