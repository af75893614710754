# Settings of the whole site. Any key of a context's settings can stand here too, as a default.
title: My formal contexts
# authors: [First Author, Second Author]
# paper: "a citation or a DOI"
# repository: https://example.org/my-repository
# licence: CC BY 4.0
# year: 2027
