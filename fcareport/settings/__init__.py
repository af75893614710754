"""Settings files, validated once."""
