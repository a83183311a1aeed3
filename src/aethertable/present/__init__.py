"""What one seat sees: views, forms and previews."""
