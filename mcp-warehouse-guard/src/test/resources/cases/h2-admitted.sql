-- One query a line. The guard must admit each, and H2 must give the same columns and rows as for the original.
SELECT year(order_date), dateadd(DAY, 1, order_date), datediff('DAY', order_date, DATE '2025-01-01'), date_trunc(MONTH, order_date), extract(DOW FROM order_date) FROM fct_orders
SELECT listagg(DISTINCT region, ',') WITHIN GROUP (ORDER BY region) FROM fct_orders
SELECT group_concat(region ORDER BY region SEPARATOR ';') FROM fct_orders
SELECT json_object('a': 1, 'b': region), json_object(KEY 'a' VALUE 1), json_array(1, 2) FROM fct_orders
SELECT json_arrayagg(name ORDER BY name), json_objectagg(region: name) FROM dim_region
SELECT lag(total_cents) IGNORE NULLS OVER (ORDER BY order_id) FROM fct_orders // a note
SELECT sum(total_cents)/100, count(*) FILTER (WHERE region ILIKE 'n%'), median(total_cents) FROM fct_orders
SELECT CAST(total_cents AS DECIMAL(10, 2)), order_date + INTERVAL '1' DAY, -total_cents*-1, rownum FROM fct_orders
SELECT * FROM system_range(1, 3)
SELECT * EXCEPT (tenant_id) FROM fct_orders
SELECT region FROM dim_region MINUS SELECT 'x'
SELECT TOP 1 region FROM dim_region WHERE name REGEXP 'o' ORDER BY 1
SELECT * FROM (VALUES (1, 'a')) t(n, s)
SELECT DISTINCT ON (region) region, order_id FROM fct_orders ORDER BY region, order_id
WITH dim_region(n) AS (SELECT 1) SELECT count(*) + 0 AS n FROM fct_orders, analytics.dim_region
SELECT DISTINCT top FROM (SELECT 1 AS top) t
SELECT region FROM dim_region ORDER BY region FETCH FIRST 1 + 1 ROWS WITH TIES
SELECT nth_value(region, 1) FROM LAST OVER (ORDER BY region ROWS 1 + 1 PRECEDING), U&'\0041' IS JSON FROM dim_region
TABLE dim_region
SELECT TOP (2) region, region FROM fct_orders ORDER BY 1
SELECT convert(total_cents, varchar) FROM fct_orders
