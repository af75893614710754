"""From a result and a layout to a figure with labels."""
