-- A domain is given as the type beneath it, which is what its values compare as.
WITH RECURSIVE domains(oid, base, modifier) AS (
  SELECT oid, typbasetype, typtypmod FROM pg_type WHERE typtype = 'd'
  UNION ALL
  SELECT s.oid, t.typbasetype, t.typtypmod FROM domains s JOIN pg_type t ON t.oid = s.base AND t.typtype = 'd'
), labels AS (
  SELECT enumtypid, array_agg(enumlabel::text ORDER BY enumsortorder) AS labels FROM pg_enum GROUP BY enumtypid
)
SELECT a.attrelid, a.attname, format_type(coalesce(b.base, a.atttypid), coalesce(b.modifier, a.atttypmod)), NOT a.attnotnull,
       d.description, e.labels
FROM pg_attribute a
LEFT JOIN (SELECT * FROM domains WHERE base NOT IN (SELECT oid FROM domains)) b ON b.oid = a.atttypid
LEFT JOIN labels e ON e.enumtypid = coalesce(b.base, a.atttypid)
JOIN pg_class c ON c.oid = a.attrelid
JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_description d ON d.objoid = a.attrelid AND d.classoid = 'pg_class'::regclass AND d.objsubid = a.attnum
WHERE c.relkind IN ('r', 'v', 'm', 'f', 'p') AND a.attnum > 0 AND NOT a.attisdropped
  AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_'
  AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')
ORDER BY a.attrelid, a.attnum
