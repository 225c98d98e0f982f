"""Layer 5: statements, evidence, a judge, named rules, and a status for each statement."""
