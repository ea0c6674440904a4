-- PostgreSQL passes over a schema on the search path that the role may not use, and says nothing.
SELECT string_agg(DISTINCT format('GRANT USAGE ON SCHEMA %I TO %I;', n.nspname, current_user), ' ')
FROM pg_type t
JOIN pg_namespace n ON n.oid = t.typnamespace
WHERE n.oid IN (SELECT extnamespace FROM pg_extension) AND NOT has_schema_privilege(n.oid, 'USAGE') AND t.typtype = 'b'
  AND EXISTS (SELECT FROM pg_attribute a JOIN pg_type own ON own.oid = a.atttypid
              WHERE t.oid IN (own.oid, own.typbasetype) AND has_any_column_privilege(a.attrelid, 'SELECT'))
