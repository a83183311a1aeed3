"""What the chat bot stores: linked channels, their posts and their buttons."""
