"""What every stage uses: this copy's version, messages, limits and text."""
