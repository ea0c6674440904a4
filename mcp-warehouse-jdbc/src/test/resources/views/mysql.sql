CREATE FUNCTION viewed.phone_of(who int) RETURNS varchar(20) READS SQL DATA RETURN (SELECT max(phone) FROM viewed.staff WHERE id = who)
CREATE VIEW viewed.leaky_function AS SELECT viewed.phone_of(id) AS p FROM viewed.shop
CREATE VIEW viewed.leaky_column_list(a, b, c) AS SELECT * FROM viewed.staff
CREATE VIEW viewed.innocent_forms AS SELECT group_concat(DISTINCT org ORDER BY org SEPARATOR ';') AS g, max(CAST(id AS char)) AS c, max(CONVERT(org USING latin1)) AS v, max(id MOD 2) AS m, max(org REGEXP 'a') AS r, now() AS n, max(timestampdiff(DAY, now(), now())) AS t FROM viewed.staff WHERE NOT EXISTS (SELECT 1 FROM viewed.shop WHERE id = 9)
