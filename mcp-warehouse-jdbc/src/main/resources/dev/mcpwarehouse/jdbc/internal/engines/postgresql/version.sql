-- Changing or adding a row of the catalog changes its xmin. Row estimates change in place, so the hour counts too.
SELECT concat_ws(' ', date_trunc('hour', now()),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_class WHERE relpersistence <> 't'),
  (SELECT count(*) || '/' || sum(a.xmin::text::bigint) FROM pg_attribute a
   WHERE a.attnum > 0 AND a.attrelid NOT IN (SELECT oid FROM pg_class WHERE relpersistence = 't')),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_description),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_constraint),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_namespace),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_rewrite),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_inherits),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_proc WHERE oid >= 16384),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_type WHERE typtype IN ('b', 'd', 'e') AND typelem = 0),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_attrdef),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_enum),
  (SELECT count(*) || '/' || sum(xmin::text::bigint) FROM pg_auth_members),
  (SELECT round(sum(ln(greatest(reltuples, 0) + 1))) FROM pg_class WHERE relkind IN ('r', 'm', 'p') AND relpersistence <> 't'))
