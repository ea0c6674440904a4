SELECT raw:a.b[0]::string, raw:['k'], 7 DIV 2, "text", r'\d', CAST(NULL AS MAP<STRING, ARRAY<STRUCT<a: INT>>>) FROM fct_orders
SELECT * EXCEPT (name) FROM dim_region r LEFT ANTI JOIN fct_orders o ON o.region = r.region
SELECT p, x FROM fct_orders LATERAL VIEW OUTER posexplode(array(1, 2)) t AS p, x WHERE order_date > current_date() - INTERVAL 7 DAYS
SELECT transform(array(1), x -> x + 1), struct(1 AS a), count(*) FILTER (WHERE order_id > 1) FROM fct_orders GROUP BY ALL
SELECT 1L, 2.0D, r'C:\', '1'?::int, INTERVAL 1 YEAR 2 MONTHS FROM VALUES 1, 2 AS t(n) DISTRIBUTE BY n SORT BY n
SELECT region FROM fct_orders VERSION AS OF 3 TABLESAMPLE (5 ROWS) o GROUP BY region WITH CUBE CLUSTER BY region
VALUES (1, 2), (3, 4) AS t(a, b)
FROM fct_orders SELECT rank() OVER w WHERE region ! IN ('NA') ORDER BY 1 WINDOW w AS (ORDER BY order_id)
