"""Write a pedigree for PLINK, and for the BLUP programs that estimate breeding values."""
