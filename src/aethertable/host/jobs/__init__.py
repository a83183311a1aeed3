"""The threads and processes that keep work off the event loop."""
