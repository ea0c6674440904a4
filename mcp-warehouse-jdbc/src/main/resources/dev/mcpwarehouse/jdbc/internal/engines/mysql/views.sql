-- The text is empty for a role without SHOW VIEW.
SELECT NULL, table_schema, table_name, view_definition
FROM information_schema.views
WHERE table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
