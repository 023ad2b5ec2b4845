"""Read delimited text (CSV, TSV and the like) and PLINK files."""
