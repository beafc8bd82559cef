"""What all of the store stands on: connections, tables, migrations, access rules and limits."""
