"""Writing and deleting: sites, bundles and starter projects, and the preview's server."""
