"""Tables, migrations and queries. A query takes a connection and leaves committing to its caller."""
