-- A foreign key on or to a partitioned table is copied for each partition; the copies have a parent.
-- One with a PERIOD is no join by equality. Only PostgreSQL 18 and later have the column that says so.
SELECT k.conrelid, k.conname, a.attname, nullif(k.confrelid, 0), t.attname
FROM pg_constraint k
CROSS JOIN LATERAL unnest(k.conkey, k.confkey) WITH ORDINALITY AS part(own, target, place)
JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = part.own
LEFT JOIN pg_attribute t ON t.attrelid = k.confrelid AND t.attnum = part.target
WHERE k.contype = 'p' OR (k.contype = 'f' AND k.conparentid = 0 AND to_jsonb(k) ->> 'conperiod' IS DISTINCT FROM 'true')
ORDER BY k.conrelid, k.conname, part.place
