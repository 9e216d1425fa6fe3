"""The command line: parse options, call one workflow, print."""
