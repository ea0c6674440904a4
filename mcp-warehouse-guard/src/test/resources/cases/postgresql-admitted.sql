-- One query a line. The guard must admit each.
SELECT 'a;b';
SELECT 1; -- done
SELECT replace(region, 'NA', 'drop') AS "update" FROM fct_orders
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY total_cents) FROM fct_orders
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY total_cents) FILTER (WHERE region = 'NA') FROM fct_orders
SELECT mode() WITHIN GROUP (ORDER BY region DESC), count(DISTINCT (region, tenant_id)) FROM fct_orders
SELECT sum(total_cents) FILTER (WHERE region = 'NA') OVER (PARTITION BY tenant_id) FROM fct_orders
SELECT sum(sum(total_cents)) OVER ()::numeric / count(*) FILTER (WHERE true)::float FROM fct_orders
SELECT avg(total_cents) OVER (ORDER BY order_date RANGE BETWEEN INTERVAL '6' DAY PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM fct_orders
SELECT sum(total_cents) OVER (w ORDER BY order_id ROWS 2 PRECEDING), rank() OVER v FROM fct_orders WINDOW w AS (PARTITION BY region), v AS (w ORDER BY order_id)
SELECT '{"a":1}'::jsonb ? 'a', '{}'::jsonb ?| ARRAY['a'], '{}'::jsonb @? '$.a', '{}'::jsonb #>> '{a}' = 'x', 'ab' ^@ 'a'
WITH salaries AS (SELECT 1 AS n) SELECT n FROM salaries
SELECT CAST(1 > 2 AS int), 1 > 2 IS TRUE, - -1, 2 ^ -1, ~1, 1<-1, 5 % 2, 1 << 2, .5e-3, 1.
SELECT 1 IN (1, 2) IS NOT FALSE, (1 = 1) IS UNKNOWN, 1 IS DISTINCT FROM 2, 1 ISNULL, NOT NOT true
SELECT region, tenant_id FROM fct_orders GROUP BY region, GROUPING SETS ((tenant_id), ()), CUBE (customer_id)
SELECT count(*) FROM fct_orders GROUP BY ()
SELECT 1 AS number, 2 AS uuid, 3 sample, 4 AS returns, 5 AS float, 6 AS int, 7 AS real, 8 AS end, 9 AS user
SELECT first, last, rows, range, value, key, filter, date, partition, year FROM (VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)) t(first, last, rows, range, value, key, filter, date, partition, year) WHERE range BETWEEN 1 AND 9
SELECT j.region FROM fct_orders JOIN dim_region USING (region) AS j
SELECT * FROM fct_orders NATURAL JOIN dim_region CROSS JOIN LATERAL (SELECT 1) x LEFT OUTER JOIN LATERAL unnest(ARRAY[1]) WITH ORDINALITY u(a, n) ON u.a = u.n
SELECT extract(year FROM order_date), extract('epoch' FROM now() - order_date), substring(region FROM 1 FOR 2), position('A' IN region), trim(BOTH 'x' FROM region), trim(LEADING FROM region), overlay(region PLACING 'x' FROM 1), left(region, 1) FROM fct_orders
SELECT DATE '2024-01-01' + INTERVAL '1 day' * 2, TIMESTAMP WITH TIME ZONE '2024-01-01 00:00Z' AT TIME ZONE 'UTC', INTERVAL '1-2' YEAR TO MONTH, current_date - 1, current_timestamp(3), localtime
SELECT 1::double precision, 'a'::character varying(3), '{1}'::int[], now()::timestamp(3) without time zone, CAST('{1}' AS int ARRAY), 1::numeric(10, 2)::text, CASE WHEN true THEN 1 END::text
SELECT (ARRAY[1, 2, 3])[1:2], (ARRAY[1])[:1], ARRAY[[1], [2]], ARRAY[]::int[], (string_to_array('a b', ' '))[1], ROW(1, 2) = ROW(1, 2), (array_agg(1 ORDER BY 1))[1]
SELECT t.a[1], a[1]::text, b[1][1] FROM (SELECT ARRAY[1] AS a, ARRAY[[1]] AS b) t
SELECT 1 FROM dim_region WHERE name NOT ILIKE ANY (ARRAY['a%']) AND region = any('{a}') AND name ~* 'x' AND name NOT SIMILAR TO 'x' AND name LIKE 'a!%' ESCAPE '!' AND name !~ ALL (ARRAY['a'])
SELECT (DATE '2024-01-01', DATE '2024-02-01') OVERLAPS (DATE '2024-01-15', DATE '2024-03-01'), 1 NOT BETWEEN SYMMETRIC 3 AND 2
SELECT make_interval(days => 3), pg_catalog.lower('A'), "upper"('a'), B'01', X'ff', $q$it's$q$
SELECT name FROM dim_region ORDER BY name COLLATE "C" DESC NULLS LAST, region NULLS FIRST OFFSET 1 ROW FETCH NEXT 2 ROWS ONLY
SELECT e.key, e.value, (jsonb_each('{}')).*, (jsonb_each('{}')).key FROM jsonb_each('{}') e
SELECT r.a FROM jsonb_to_recordset('[]') AS r(a int, b text, c numeric(10, 2))
SELECT s.count FROM (SELECT count(*) FROM ONLY fct_orders) s
SELECT row_to_json(c), count(c.*) FROM dim_customer c GROUP BY c.customer_id
VALUES (1, 'a'), (2, 'b')
SELECT 1 WHERE 1 IN (VALUES (1)) AND (1, 2) IN (SELECT 1, 2) AND NOT EXISTS (SELECT 1)
SELECT 1 WHERE EXISTS (SELECT FROM dim_region)
WITH a(x) AS NOT MATERIALIZED (VALUES (1)) (SELECT x FROM a) INTERSECT ALL (SELECT 1) EXCEPT ALL SELECT 2 ORDER BY 1
SELECT * FROM (SELECT * FROM fct_orders ORDER BY region FETCH FIRST 1 ROWS WITH TIES) t
SELECT * FROM (SELECT 1 UNION SELECT 2 ORDER BY 1 LIMIT 1 + 1 OFFSET 1) t
SELECT CASE WHEN total_cents > 1 THEN region = 'NA' ELSE region IS NULL END, bool_or(total_cents > 1 AND region <> 'x'), (total_cents > 1)::int FROM fct_orders GROUP BY 1, total_cents > 1 ORDER BY total_cents > 1 DESC
SELECT (name IS NULL) = (region IS NULL), coalesce(name LIKE 'a', NOT true) FROM dim_region
SELECT string_agg(DISTINCT name, ', ' ORDER BY name) FILTER (WHERE name <> '') FROM dim_region
SELECT string_agg(name, ',') OVER (ORDER BY name), lag(name, 1, 'x') OVER (), jsonb_object_agg(name, 1) OVER () FROM dim_region
SELECT "Region" FROM marts."SalesTargets"
SELECT ((SELECT 1) + 1) * 2, ((SELECT 1) UNION (SELECT 1)), ARRAY(SELECT 1 UNION SELECT 2), ARRAY(WITH a AS (SELECT 1) SELECT * FROM a)
SELECT d::date FROM generate_series('2024-01-01'::date, '2024-01-03', '1 day') d
SELECT * FROM ((SELECT 1 AS a) x JOIN (SELECT 1 AS a) y ON x.a = y.a) z
SELECT * FROM dim_region a JOIN dim_region b JOIN dim_region c ON b.region = c.region ON a.region = b.region
SELECT t.count FROM (SELECT count(*) FROM fct_orders) t
SELECT 1 FROM fct_orders GROUP BY ROLLUP (order_id), GROUPING SETS (ROLLUP (region), CUBE (tenant_id)), ROLLUP (customer_id)
SELECT percentile_cont(ARRAY[0.25, 0.5]) WITHIN GROUP (ORDER BY total_cents), make_interval(days := 3) FROM fct_orders
SELECT concat_ws('-', VARIADIC ARRAY['a', 'b']), U&'d\0061t\+000061', U&'d!0061' UESCAPE '!', 1 OPERATOR(pg_catalog.+) 1
SELECT pg_typeof(order_id), pg_typeof(region)::text = 'text', 'a' IS NFC NORMALIZED, substring('abc' SIMILAR 'a#"b#"c' ESCAPE '#') FROM fct_orders
SELECT sum(order_id) OVER (ORDER BY order_id ROWS BETWEEN 1 + 1 PRECEDING AND (SELECT 2) FOLLOWING) FROM fct_orders
SELECT region FROM dim_region * ORDER BY region USING > LIMIT 1 + 1
SELECT region FROM dim_region ORDER BY region FETCH FIRST 1 ROWS WITH TIES
TABLE dim_region UNION ALL TABLE ONLY dim_region ORDER BY 1
WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n % 3 + 1 FROM t) SEARCH DEPTH FIRST BY n SET o CYCLE n SET seen TO true DEFAULT false USING trail SELECT n, seen FROM t
WITH RECURSIVE a AS (SELECT n FROM b), b AS (SELECT 1 AS n) SELECT n FROM a
SELECT * FROM ROWS FROM (generate_series(1, 2), unnest(ARRAY['a'])) WITH ORDINALITY AS t(a, b, n)
SELECT xmlelement(NAME r, xmlattributes(region AS id), name)::text FROM dim_region
SELECT 1 desc, collation for (name), CAST(name AS national character varying(3)), pg_catalog.date '2024-01-01', OPERATOR(pg_catalog.-) 1, true BETWEEN 1 = 2 AND true FROM dim_region
