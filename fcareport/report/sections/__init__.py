"""The pages of a report. A module's function `chapters` declares its pages, and says for which contexts they apply."""
