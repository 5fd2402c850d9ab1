"""Cai, Chen and Petit: torsion bases and kernel polynomials over extension fields."""
