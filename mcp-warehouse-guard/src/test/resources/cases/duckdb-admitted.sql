FROM dim_region
FROM fct_orders SELECT region, count(*) GROUP BY ALL ORDER BY ALL
WITH a AS (FROM dim_region) FROM a UNION ALL BY NAME FROM dim_region WHERE region == 'NA'
SELECT (FROM fct_orders SELECT max(order_id)), 2 ** 3, 7 // 2, trim(FROM ' a ')
SELECT region, name, FROM dim_region GROUP BY region, name,
SELECT * EXCLUDE name FROM dim_region
SELECT r.* EXCLUDE (name) REPLACE (lower(region) AS region) FROM dim_region r
SELECT * RENAME (name AS label) FROM dim_region
SELECT * RENAME name AS label FROM dim_region
SELECT max(COLUMNS('order_.*')), min(COLUMNS(* EXCLUDE (region))) FROM fct_orders
SELECT [x * 2 FOR x IN [1, 2, 3,] IF x NOT IN (1)], [1, 2, 3][2:], 'abc'[:2], [], 1 IN [1, 2]
SELECT list_transform([1], lambda x: x + 1), list_reduce([1, 2], lambda a, b: a + b)
SELECT {'a': 1, b: [2]}.a, MAP {'k': 1}['k'], struct_pack(a := 1)
SELECT NULL::STRUCT(a INT, b VARCHAR[]), TRY_CAST('1' AS DECIMAL(9, 2)), CAST(NULL AS MAP(VARCHAR, INT))
SELECT * FROM fct_orders USING SAMPLE 10%
SELECT * FROM fct_orders WHERE order_id > 1 USING SAMPLE reservoir(5 ROWS) REPEATABLE (1)
SELECT * FROM fct_orders o TABLESAMPLE 10 PERCENT (bernoulli)
SELECT order_date + INTERVAL 3 DAY, order_date - INTERVAL (order_id) MONTHS, INTERVAL '1 day' FROM fct_orders
SELECT * FROM (SELECT region, tenant_id FROM fct_orders) PIVOT (count(*) AS n FOR tenant_id IN ('acme' AS a, 'globex'))
SELECT * FROM dim_region UNPIVOT INCLUDE NULLS (v FOR k IN (region, name)) u
SELECT * FROM dim_region r ANTI JOIN fct_orders o USING (region)
SELECT * FROM fct_orders a ASOF LEFT JOIN marts.revenue_daily d ON a.order_date >= d.day
SELECT * FROM range(3) t(i), unnest([1, 2]) u(x) WHERE 'a' GLOB 'a*' AND 'a' NOT ILIKE 'b'
SELECT '{"a": 1}'::json ->> 'a', first_value(order_id IGNORE NULLS) OVER w FROM fct_orders WINDOW w AS (ORDER BY order_id)
SELECT CAST(1 > 0 AS int), 1 > 0 IS TRUE, - -1, 1 AS number, 2 AS uuid, 3 AS sample, 4 AS returns, 5 AS float
SELECT region, tenant_id FROM fct_orders GROUP BY region, GROUPING SETS ((tenant_id), ())
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY order_id) FILTER (WHERE order_id > 1) FROM fct_orders
SELECT sum(order_id) OVER (w ORDER BY order_id) FROM fct_orders WINDOW w AS (PARTITION BY region)
SELECT * FROM VALUES (1), (2) v(n), dim_region
PIVOT fct_orders ON region IN ('NA', 'EU') USING sum(total_cents) AS cents, count(*) AS n GROUP BY tenant_id ORDER BY 1
PIVOT (SELECT region, tenant_id FROM fct_orders) ON region USING count(*)
UNPIVOT dim_region ON region, name INTO NAME field VALUE content
SELECT * FROM fct_orders PIVOT (sum(total_cents) AS s, count(*) AS n FOR region IN ('NA') tenant_id IN ('acme') GROUP BY customer_id)
SELECT total: sum(total_cents), count(*) FILTER (order_id > 1) AS 'many' FROM o: fct_orders
SELECT #1, #2 FROM dim_region ORDER BY #1
SELECT name.upper(), r.name.lower().reverse(), ('a').upper(), 1_000, @(-1), 3! FROM dim_region r
SELECT order_id FROM fct_orders WINDOW w AS (ORDER BY order_id) QUALIFY row_number() OVER w < 1 + 2
WITH RECURSIVE t(k, n) USING KEY (k) AS (SELECT 1, 0 UNION ALL SELECT t.k, t.n + 1 FROM t JOIN recurring.t r USING (k) WHERE r.n < 3) TABLE t
SELECT finalize(sum(total_cents) EXPORT_STATE), coalesce(*COLUMNS('region')) FROM fct_orders GROUP BY region
SELECT * FROM dim_region a POSITIONAL JOIN dim_region b ORDER BY 1 LIMIT 50%
SELECT region FROM dim_region ORDER BY region LIMIT (SELECT 2)
PIVOT fct_orders ON total_cents > 100 IN (true, false) USING count(*) GROUP BY region
SELECT * FROM dim_region, VALUES (1), ((SELECT 2))
