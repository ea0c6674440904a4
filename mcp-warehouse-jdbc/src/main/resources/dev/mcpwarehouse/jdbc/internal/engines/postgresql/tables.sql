SELECT c.oid, NULL, n.nspname, c.relname,
       CASE c.relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED_VIEW' WHEN 'f' THEN 'FOREIGN_TABLE'
                      WHEN 'p' THEN 'PARTITIONED_TABLE' ELSE 'TABLE' END,
       d.description,
       CASE WHEN c.relhassubclass AND c.relkind = 'r' THEN
              (WITH RECURSIVE family(oid) AS (
                 SELECT c.oid UNION SELECT i.inhrelid FROM pg_inherits i JOIN family f ON f.oid = i.inhparent)
               -- The figure is unknown while a child has never been analyzed. A parent seldom has rows of its own.
               SELECT CASE WHEN bool_and(m.reltuples >= 0 OR m.relhassubclass)
                           THEN sum(greatest(m.reltuples, 0)::bigint) END
               FROM family f JOIN pg_class m ON m.oid = f.oid )
            WHEN c.relkind <> 'v' THEN c.reltuples::bigint END,
       pn.nspname, p.relname
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
LEFT JOIN pg_class p ON p.oid = CASE WHEN c.relispartition THEN pg_partition_root(c.oid)::oid END
LEFT JOIN pg_namespace pn ON pn.oid = p.relnamespace
WHERE c.relkind IN ('r', 'v', 'm', 'f', 'p')
  AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_'
  AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
