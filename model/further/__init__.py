"""The quick model of a further question: its head, its folder, its scores and its replay."""
