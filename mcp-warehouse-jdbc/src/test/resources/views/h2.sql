CREATE VIEW viewed.leaky_alias_list AS SELECT p FROM viewed.staff s(i, o, p)
CREATE VIEW viewed.innocent_alias_list AS SELECT phone AS n FROM viewed.staff s(phone, o, p)
CREATE VIEW viewed.leaky_column_list(a, b, c) AS SELECT * FROM viewed.staff
CREATE ALIAS viewed.java_text FOR 'java.lang.Integer.toHexString'
CREATE VIEW viewed.leaky_java AS SELECT viewed.java_text(id) AS t FROM viewed.shop
CREATE VIEW viewed.innocent_forms AS SELECT listagg(org, ',') WITHIN GROUP (ORDER BY id) AS l, max(dateadd(DAY, id, DATE '2024-01-01')) AS d, 'Zoë' AS z FROM viewed.staff
