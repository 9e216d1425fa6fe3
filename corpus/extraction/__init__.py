"""From the paths that a user gives to the occurrences in their documents."""
