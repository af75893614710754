"""Running a study. This is the only part of fcareport that calls a user's function, and no build imports it."""
