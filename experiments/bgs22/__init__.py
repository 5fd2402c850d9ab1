"""Experiments on supersingularity testing and CSIDH (BGS22)."""
