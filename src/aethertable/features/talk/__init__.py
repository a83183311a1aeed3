"""Notes, chat, whispers, scenes, and the safety tools."""
