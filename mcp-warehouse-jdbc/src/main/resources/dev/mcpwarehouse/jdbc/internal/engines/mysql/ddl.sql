-- Binary text can be united whatever the collations. MySQL, unlike MariaDB, escapes an expression as if it stood in a string.
SELECT IF(extra LIKE '%INVISIBLE%' AND kinds.invisible, 'INVISIBLE', 'GENERATED'), NULL, CAST(table_schema AS BINARY),
       CAST(table_name AS BINARY), CAST(column_name AS BINARY),
       IF(version() LIKE '%MariaDB%', CAST(generation_expression AS BINARY),
          replace(replace(replace(CAST(generation_expression AS BINARY), x'5c5c', x'01'), x'5c27', x'27'), x'01', x'5c'))
FROM information_schema.columns, (SELECT true AS invisible UNION ALL SELECT false) kinds
WHERE table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
  AND IF(kinds.invisible, extra LIKE '%INVISIBLE%', generation_expression <> '')
UNION ALL
SELECT DISTINCT 'WITHHELD', NULL, CAST(table_schema AS BINARY), CAST(table_name AS BINARY), NULL, NULL
FROM information_schema.column_privileges WHERE privilege_type = 'SELECT'
UNION ALL
-- The body is NULL for a role that did not define the function.
SELECT 'FUNCTION', NULL, CAST(routine_schema AS BINARY), CAST(routine_name AS BINARY),
       (SELECT group_concat(CAST(p.parameter_name AS BINARY) SEPARATOR x'01') FROM information_schema.parameters p
        WHERE p.specific_schema = r.routine_schema AND p.specific_name = r.specific_name),
       CAST(routine_definition AS BINARY)
FROM information_schema.routines r
WHERE routine_type = 'FUNCTION' AND routine_schema NOT IN ('mysql', 'sys')
