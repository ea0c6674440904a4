SELECT listagg(repeat(region, 150), ',') FROM fct_orders
SELECT repeat('x', 900000000)
SELECT array_agg(repeat(region, 3000) || order_id) FROM fct_orders WHERE order_id < 60000
SELECT median(a.cents * b.order_id) FROM fct_orders a, fct_orders b
WITH RECURSIVE r(s) AS (SELECT CAST('x' AS varchar) UNION ALL SELECT s || s FROM r) SELECT max(length(s)) FROM r
SELECT regexp_like(repeat('a', 60) || '!', '^(.*a){25}$')
