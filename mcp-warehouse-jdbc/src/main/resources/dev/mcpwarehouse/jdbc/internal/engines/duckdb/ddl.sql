SELECT 'FUNCTION', NULL, schema_name, function_name, array_to_string(parameters, chr(1)), macro_definition
FROM duckdb_functions() WHERE NOT internal AND function_type IN ('macro', 'table_macro')
UNION ALL
SELECT 'GENERATED', NULL, schema_name, table_name, column_name, generation_expression
FROM duckdb_columns() WHERE database_name = current_database() AND is_generated
UNION ALL
-- A column's type is reported by its labels, and not by its name.
SELECT 'TYPE', NULL, schema_name, type_name,
       coalesce('ENUM(' || array_to_string(list_transform(labels, lambda label: '''' || replace(label, '''', '''''') || ''''), ', ') || ')', type_name), NULL
FROM duckdb_types() WHERE database_name = current_database() AND NOT internal
