SELECT NULL, schemaname, viewname, definition
FROM pg_catalog.pg_views WHERE schemaname NOT IN ('information_schema', 'pg_catalog', 'pg_internal')
