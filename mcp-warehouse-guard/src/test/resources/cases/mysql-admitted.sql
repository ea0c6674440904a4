SELECT 7 MOD 2, 7 DIV (2), 1 XOR 0, !0, 1 <=> NULL, 5 --1, 'a' NOT REGEXP 'b', 'a' RLIKE 'a', BINARY 'a' = 'A'
SELECT name AS "Region name", count(*) 'n', region "code" FROM dim_region GROUP BY name, region
SELECT 'it\'s', "say ""hi"" \"twice\"", 'a''b' FROM DUAL
SELECT GROUP_CONCAT(DISTINCT region ORDER BY region DESC SEPARATOR ', ') FROM fct_orders
SELECT order_date + INTERVAL order_id % 7 DAY, DATE_SUB(order_date, INTERVAL -1 QUARTER), EXTRACT(YEAR_MONTH FROM order_date) FROM fct_orders
SELECT DATE_SUB(order_date, INTERVAL WEEKDAY(order_date) DAY), TIMESTAMPDIFF(MONTH, order_date, CURDATE()) FROM fct_orders
SELECT CAST('1' AS UNSIGNED INTEGER), CAST(1 AS CHAR(5) CHARACTER SET utf8mb4), CONVERT('1', DECIMAL(9, 2)), CONVERT('a' USING utf8mb4), CONVERT('1', SIGNED)
SELECT LEFT(name, 1), MOD(7, 2), REPLACE(name, 'a', 'b'), IF(1, 2, 3), CHAR(65), name COLLATE utf8mb4_bin FROM dim_region
SELECT o.order_id FROM fct_orders o STRAIGHT_JOIN dim_region r ON r.region = o.region LIMIT 3 OFFSET 1
SELECT RANK() OVER (PARTITION BY region ORDER BY order_date RANGE BETWEEN INTERVAL 3 DAY PRECEDING AND CURRENT ROW) FROM fct_orders
SELECT last_value(region) OVER (ORDER BY region) FROM dim_region
SELECT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT region FROM fct_orders USE INDEX () IGNORE INDEX FOR ORDER BY (PRIMARY)
SELECT _utf8mb4'x', 0x41, 0b1000001, CONVERT('1', SIGNED INTEGER), CHAR(65 USING utf8mb4), 1 AS 2nd, 'a' SOUNDS LIKE 'b', 1 || 0 && 1
SELECT count( * ),  sum(total_cents)/100, max(order_id /* the last */), true, case when 1 then 'a\\b' end FROM fct_orders
SELECT * FROM (SELECT order_id+1, -order_id FROM fct_orders) d WHERE `order_id+1` > 0
SELECT j.* FROM JSON_TABLE('[{"a": 1}]', '$[*]' COLUMNS (n FOR ORDINALITY, a int PATH '$.a' NULL ON EMPTY)) j
SELECT region, count(*) FROM fct_orders GROUP BY region WITH ROLLUP
SELECT CAST(name AS CHAR ASCII), hex(weight_string(name AS CHAR(4))), group_concat(region SEPARATOR 0x20) FROM dim_region GROUP BY name
SELECT order_date + INTERVAL '2' * 7 DAY FROM fct_orders
