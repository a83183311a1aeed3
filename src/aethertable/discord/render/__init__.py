"""Forms, sheets, questions and the story, as Discord messages."""
