SELECT list(order_id) OVER () FROM fct_orders
SELECT range(100000000)
SELECT count(DISTINCT t) FROM (SELECT unnest(generate_series(TIMESTAMP '2020-01-01', TIMESTAMP '2025-01-01', INTERVAL 1 SECOND)) AS t)
SELECT repeat('x', 2000000000)
SELECT repeat(region, 2000000) FROM fct_orders
SELECT string_agg(repeat(region, 2000), ',') FROM fct_orders
SELECT list(a.order_id) FROM fct_orders a, fct_orders b
SELECT * FROM fct_orders a, fct_orders b ORDER BY md5(a.region || b.cents) LIMIT 5 OFFSET 1000000000
SELECT median(a.cents + b.cents) FROM fct_orders a, fct_orders b
SELECT range(order_id * 1000000) FROM fct_orders
SELECT lpad(region, 1000000000, 'x') FROM fct_orders
WITH RECURSIVE r(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM r) SELECT max(length(s)) FROM r
WITH RECURSIVE r(n) AS (SELECT 1::bigint UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r
SELECT levenshtein(repeat('ab', 500000), repeat('ba', 500000))
SELECT histogram(a.order_id * 200000 + b.order_id) FROM fct_orders a, fct_orders b
SELECT string_split(repeat('a,', 300000000), ',')
SELECT to_json(list(o) OVER ()) FROM fct_orders o
