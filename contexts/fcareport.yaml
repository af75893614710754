title: fcareport examples
licence: MIT
