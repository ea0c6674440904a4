-- The columns that each view names, as the server records them. A reference to a whole row is recorded as one to no column.
SELECT r.ev_class, n.nspname, c.relname, a.attname
FROM pg_rewrite r
JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
                AND d.refclassid = 'pg_class'::regclass AND d.refobjid <> r.ev_class
JOIN pg_class c ON c.oid = d.refobjid
JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND a.attnum = d.refobjsubid
WHERE r.ev_type = '1' AND r.ev_class >= 16384
