"""The JSON API. The pages make their moves through it too."""
