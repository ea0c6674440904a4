-- The types of well-known extensions, and each schema that holds an extension, followed by a dot.
SELECT t.typname FROM pg_extension x
JOIN pg_depend d ON d.refobjid = x.oid AND d.refclassid = 'pg_extension'::regclass AND d.classid = 'pg_type'::regclass
JOIN pg_type t ON t.oid = d.objid AND t.typtype = 'b'
WHERE x.extname IN ('citext', 'cube', 'hstore', 'intarray', 'isn', 'ltree', 'pg_trgm', 'postgis', 'seg', 'vector')
UNION
SELECT n.nspname || '.' FROM pg_extension x JOIN pg_namespace n ON n.oid = x.extnamespace
