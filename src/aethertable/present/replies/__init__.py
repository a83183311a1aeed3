"""The JSON that programs get, from the API, the library and `--json`."""
