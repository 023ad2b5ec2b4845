"""The size limits past which famsql raises an error. The docs state each one, and a test checks that they agree."""

MEGABYTE = 1_000_000

LINE_LENGTH = 64 * MEGABYTE
ID_LENGTH = 1_000
ATTRIBUTE_COLUMNS = 200
DETAIL_COLUMNS = 1_000

# An archive is refused only if it passes both limits, so one that is merely big, or merely repetitive, still loads.
EXPANDED_SIZE = 500 * MEGABYTE
EXPANSION_RATIO = 200

WORKBOOK_SIZE = 1_000 * MEGABYTE
WORKBOOK_CELLS = 50_000_000

SPARK_DRIVER_FILE_SIZE = 256 * MEGABYTE
SPARK_DRIVER_SOURCE_ROWS = 10_000_000
SPARK_DRIVER_LINKS = 5_000_000
SPARK_ONE_FILE_ROWS = 1_000_000  # a larger result is not refused, but stays in parts

TABLE_ROWS = 100_000
KINSHIP_PAIRS = 25_000_000
PAIRINGS_PEOPLE = 5_000
DIVERSITY_PARTS = 1_000
LEVELS = 64
LEVELS_ROWS = 20_000_000

CHART_PEOPLE = 3_000
CHART_LINKS = 8_000
CHART_BENDS = 500_000
CHART_SECONDS = 120
PAGE_PEOPLE = 50_000
PAGE_LINKS = 250_000
MERMAID_LINES = 500  # these two are Mermaid's own defaults
MERMAID_CHARACTERS = 50_000
