"""All SQL, the migrations, and the record types in `models`."""
