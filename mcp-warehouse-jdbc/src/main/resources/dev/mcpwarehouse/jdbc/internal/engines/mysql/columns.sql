SELECT concat(hex(table_schema), '.', hex(table_name)), column_name, column_type, is_nullable = 'YES', column_comment
FROM information_schema.columns
WHERE table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys') AND extra NOT LIKE '%INVISIBLE%'
  AND privileges LIKE '%select%'
ORDER BY ordinal_position
