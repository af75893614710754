title: fcareport examples
licence: MIT
pages: [what-makes-a-metal.md]
attachments: [studies/completions.py]
