SELECT concat_ws(chr(1), schema_name, table_name), constraint_index, unnest(constraint_column_names)
FROM duckdb_constraints()
WHERE database_name = current_database() AND constraint_type = 'UNIQUE'
