"""The counters, clocks, texts and lists that any sheet can have."""
