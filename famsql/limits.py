"""Sizes past which famsql refuses. The docs state each, and a test holds them to it."""

MEGABYTE = 1_000_000

LINE_LENGTH = 64 * MEGABYTE
ID_LENGTH = 1_000
ATTRIBUTE_COLUMNS = 200

# An archive is refused only once it passes both, so neither big files nor repetitive ones suffer.
EXPANDED_SIZE = 500 * MEGABYTE
EXPANSION_RATIO = 200

WORKBOOK_SIZE = 1_000 * MEGABYTE
WORKBOOK_CELLS = 50_000_000

SPARK_DRIVER_FILE_SIZE = 256 * MEGABYTE
SPARK_DRIVER_LINKS = 5_000_000

TABLE_ROWS = 100_000
KINSHIP_PAIRS = 25_000_000

CHART_PEOPLE = 3_000
CHART_LINKS = 8_000
CHART_SECONDS = 120
