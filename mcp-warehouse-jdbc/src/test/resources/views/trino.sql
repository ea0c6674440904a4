CREATE VIEW viewed.leaky_alias_list AS SELECT p FROM viewed.staff s(i, o, p)
CREATE VIEW viewed.innocent_alias_list AS SELECT phone AS n FROM viewed.staff s(phone, o, p)
CREATE VIEW viewed.leaky_unnest AS SELECT p FROM viewed.staff CROSS JOIN UNNEST(split(phone, ',')) u(p)
CREATE VIEW viewed.innocent_forms AS SELECT transform(ARRAY[id], phone -> phone + 1) AS l, CAST(ROW(id) AS ROW(n integer)).n AS n, TRY(id / 1) AS t FROM viewed.staff
