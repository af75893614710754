# Settings of the whole site. Any key of a context's settings can stand here too, as a default.
title: My formal contexts

# Put your names between the brackets, with commas between them. They go on every page and into
# the BibTeX entries, and `fcareport bundle --anonymous` needs them to check that none remains.
authors: []

# paper: "a citation or a DOI"
# repository: https://example.org/my-repository
# licence: CC BY 4.0
# year: 2027

# Scripts and results in this folder to publish as they are:
# attachments: [code, results.csv]
