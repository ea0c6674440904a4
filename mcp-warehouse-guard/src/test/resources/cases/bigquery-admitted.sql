SELECT r"\d+'", '''a'b''', b'x', SAFE.PARSE_DATE('%Y', '1'), NET.HOST('a'), SAFE_CAST('1' AS INT64) # a note
SELECT x, offset FROM UNNEST(ARRAY<STRUCT<a INT64, b ARRAY<STRING>>>[(1, ['a'])]) x WITH OFFSET AS offset ORDER BY offset
SELECT ARRAY(SELECT AS STRUCT 1 AS a), STRUCT(1 AS a, 'b' AS b).a, [1, 2][SAFE_OFFSET(0)], [1][OFFSET(0)], 1 NOT IN UNNEST([1])
SELECT ARRAY_AGG(DISTINCT region IGNORE NULLS ORDER BY region LIMIT 1), ANY_VALUE(region HAVING MAX order_id) FROM `wh`.analytics.fct_orders
SELECT DATE_ADD(order_date, INTERVAL order_id * 2 DAY), DATE_TRUNC(order_date, WEEK(MONDAY)), EXTRACT(DAYOFWEEK FROM order_date) FROM fct_orders
SELECT line.sku FROM `wh.analytics.fct_orders` o, o.lines AS line UNION DISTINCT SELECT 'a'
SELECT * FROM `analytics.events_*` WHERE _TABLE_SUFFIX BETWEEN '1' AND '2'
SELECT * REPLACE (1 AS region) FROM fct_orders TABLESAMPLE SYSTEM (10 PERCENT)
FROM fct_orders |> WHERE total_cents > 0x1F |> EXTEND total_cents / 100 AS amount |> AGGREGATE sum(amount) AS total GROUP BY region DESC |> LEFT JOIN dim_region USING (region) |> DROP name
SELECT region FROM fct_orders o FOR SYSTEM_TIME AS OF TIMESTAMP '2024-01-01' FULL OUTER UNION ALL BY NAME SELECT (name).upper() AS name FROM dim_region
SELECT * FROM fct_orders PIVOT (sum(total_cents) AS s, count(*) AS n FOR region IN ('NA' AS na, 'EU'))
SELECT WITH(x AS total_cents, x + 1), count(1 WHERE region = 'NA') FROM fct_orders
