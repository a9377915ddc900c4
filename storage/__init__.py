"""Record types, all SQL, and the migrations."""
