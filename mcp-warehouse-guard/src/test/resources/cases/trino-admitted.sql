SELECT CAST(NULL AS map(varchar, array(row(a integer, b timestamp(3) with time zone)))), TRY_CAST('1' AS integer), try(1 / 0)
SELECT reduce(ARRAY[1, 2], 0, (s, x) -> s + x, s -> s), MAP(ARRAY['a'], ARRAY[1])['a'], CAST(ROW(1) AS row(n integer)).n
SELECT * FROM wh.analytics.dim_region CROSS JOIN UNNEST(sequence(1, 2)) WITH ORDINALITY AS t(n, i)
SELECT * FROM TABLE(sequence(start => 1, stop => 3))
SELECT listagg(region, ',' ON OVERFLOW TRUNCATE '...' WITH COUNT) WITHIN GROUP (ORDER BY region) FROM dim_region
SELECT date_add('day', 1, order_date), order_date + INTERVAL '1' MONTH, current_timestamp AT TIME ZONE 'UTC' FROM fct_orders TABLESAMPLE BERNOULLI (50)
SELECT sum(order_id) OVER w, 1 AS limit, 2 AS offset FROM fct_orders WINDOW w AS (ORDER BY order_id) OFFSET 1 ROW FETCH FIRST 2 ROWS ONLY
SELECT * FROM fct_orders MATCH_RECOGNIZE (PARTITION BY region ORDER BY order_id MEASURES LAST(up.total_cents) AS top ONE ROW PER MATCH PATTERN (low up+ low?) DEFINE up AS total_cents > PREV(total_cents))
SELECT json_query('[1]', 'lax $[*]' WITH ARRAY WRAPPER NULL ON ERROR), json_object('a': 1 NULL ON NULL), U&'\0041'
SELECT region FROM dim_region ORDER BY region FETCH FIRST 1 ROWS WITH TIES
