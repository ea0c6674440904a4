-- Every view, since the role may be unable to read one in the middle of a chain. A view's text does not show the function
-- behind an operator or a cast, so one that uses those of a user is given no text.
SELECT c.oid, n.nspname, c.relname,
       NOT EXISTS (
         SELECT FROM pg_rewrite r
         JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
         WHERE r.ev_class = c.oid
           AND (d.refclassid = 'pg_operator'::regclass
                OR d.refclassid = 'pg_proc'::regclass AND d.refobjid IN (SELECT castfunc FROM pg_cast))
           AND d.refobjid >= 16384
           AND NOT EXISTS (SELECT FROM pg_depend e WHERE e.classid = d.refclassid AND e.objid = d.refobjid AND e.deptype = 'e'))
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('v', 'm') AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_'
