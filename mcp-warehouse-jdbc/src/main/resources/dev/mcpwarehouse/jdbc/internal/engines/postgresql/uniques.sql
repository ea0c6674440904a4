-- An index on an expression or on some rows makes no set of columns unique. Columns under INCLUDE are no part of the key.
SELECT i.indrelid, i.indexrelid, a.attname
FROM pg_index i
CROSS JOIN LATERAL unnest(i.indkey::int2[]) WITH ORDINALITY AS part(own, place)
JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = part.own
WHERE i.indisunique AND i.indisvalid AND NOT i.indisprimary AND NOT i.indisexclusion
  AND i.indpred IS NULL AND i.indexprs IS NULL AND part.place <= i.indnkeyatts AND i.indrelid >= 16384
ORDER BY i.indrelid, i.indexrelid, part.place
