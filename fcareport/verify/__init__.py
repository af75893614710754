"""The checker for referees. It works from the definitions and shares no algorithm with the rest."""
