"""An author's Markdown as safe HTML that can use results. Nothing here imports numpy, so that an edit shows at once."""
