"""The report on a study. It is made from the study file alone, and runs no method."""
