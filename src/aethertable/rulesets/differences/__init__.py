"""How one version of the rules differs from another, in words."""
