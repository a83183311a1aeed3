"""The counters, clocks, texts, lists and saved rolls that any sheet can hold."""
