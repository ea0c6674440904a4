CREATE VIEW viewed.leaky_alias_list AS SELECT p FROM viewed.staff s(i, o, p)
CREATE VIEW viewed.innocent_alias_list AS SELECT phone AS n FROM viewed.staff s(phone, o, p)
CREATE VIEW viewed.leaky_column_list(a, b, c) AS FROM staff
CREATE MACRO viewed.all_staff() AS TABLE SELECT * FROM viewed.staff
CREATE MACRO viewed.phone_of(who) AS (SELECT max(phone) FROM viewed.staff WHERE id = who)
CREATE MACRO viewed.twofold(n) AS n * 2
CREATE VIEW viewed.leaky_table_macro AS SELECT id, phone AS p FROM viewed.all_staff()
CREATE VIEW viewed.leaky_macro AS SELECT viewed.phone_of(id) AS p FROM viewed.shop
CREATE VIEW viewed.innocent_macro AS SELECT viewed.twofold(id) AS n FROM viewed.staff
CREATE VIEW viewed.leaky_query_table AS SELECT phone AS p FROM query_table('viewed.staff')
CREATE VIEW viewed.leaky_row AS SELECT s AS r FROM viewed.staff s
CREATE VIEW viewed.leaky_ordinal AS SELECT #3 AS p FROM viewed.staff
CREATE VIEW viewed.leaky_pattern AS SELECT COLUMNS('ph.*') AS p FROM viewed.staff
CREATE VIEW viewed.leaky_chain AS SELECT phone.lower() AS p FROM viewed.staff
CREATE VIEW viewed.leaky_unpivot AS UNPIVOT viewed.staff ON COLUMNS(* EXCLUDE (id)) INTO NAME k VALUE v
CREATE VIEW viewed.leaky_lateral_alias AS SELECT q FROM (SELECT phone AS p, p || '' AS q FROM viewed.staff)
CREATE VIEW viewed.leaky_recursion AS WITH RECURSIVE staff AS (SELECT phone AS p FROM staff UNION SELECT 'x') SELECT p FROM staff
CREATE VIEW viewed.innocent_exclude AS SELECT * EXCLUDE (phone) FROM staff
CREATE VIEW viewed.innocent_replace AS SELECT * REPLACE ('none' AS phone) FROM viewed.staff
CREATE VIEW viewed.innocent_forms AS SELECT list_transform([id], lambda phone: phone + 1) AS l, {'phone': org} AS s, org[1:2] AS t, org ILIKE 'a%' AS i FROM viewed.staff
CREATE VIEW viewed.leaky_renamed AS WITH j AS (SELECT * FROM viewed.shop h JOIN viewed.staff s USING (id)) SELECT * EXCLUDE (phone) FROM j
CREATE VIEW viewed.leaky_renamed_twice AS SELECT id_1 FROM (SELECT id, phone AS id, 1 AS id_1 FROM viewed.staff)
CREATE VIEW viewed.leaky_renamed_unknown AS SELECT * EXCLUDE (phone) FROM (SELECT * FROM (SELECT unnest({'phone': 1})) u, viewed.staff)
CREATE VIEW viewed.leaky_named_by_text AS SELECT "upper(phone)" AS p FROM (SELECT upper(phone), 1 AS "upper(phone)" FROM viewed.staff)
CREATE VIEW viewed.leaky_named_by_number AS SELECT phone AS p FROM (SELECT #3, 1 AS phone FROM viewed.staff)
CREATE VIEW viewed.leaky_order AS SELECT id FROM viewed.staff ORDER BY org, COLUMNS(*)
CREATE VIEW viewed.leaky_by_name AS SELECT phone AS p FROM (FROM viewed.shop UNION ALL BY NAME FROM viewed.staff)
CREATE VIEW viewed.innocent_renamed AS SELECT phone AS p FROM (SELECT * FROM viewed.shop h JOIN viewed.staff s USING (id))
CREATE VIEW viewed.innocent_order AS SELECT id, org FROM viewed.staff ORDER BY ALL DESC
CREATE VIEW viewed.innocent_qualified AS SELECT * EXCLUDE (s.phone) FROM viewed.staff s
CREATE VIEW viewed.innocent_by_name AS SELECT id FROM (FROM viewed.shop UNION ALL BY NAME FROM viewed.staff)
CREATE VIEW viewed.innocent_own_alias AS SELECT id * 2 AS n, alias.n + 1 AS m FROM viewed.staff
