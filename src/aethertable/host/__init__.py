"""Tables with tokens and storage, and who is listening to them."""
