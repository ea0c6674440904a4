SELECT concat(hex(table_schema), '.', hex(table_name)), index_name, column_name
FROM information_schema.statistics
WHERE non_unique = 0 AND index_name <> 'PRIMARY'
  AND table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
ORDER BY seq_in_index
