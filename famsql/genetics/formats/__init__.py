"""The pedigree as PLINK and programs for BLUP read it."""
