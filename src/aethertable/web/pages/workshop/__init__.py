"""The workshop, where a game file is edited with forms and tried out."""
