CREATE VIEW viewed.leaky_alias_list AS SELECT p FROM viewed.staff s(i, o, p)
CREATE VIEW viewed.innocent_alias_list AS SELECT phone AS n FROM viewed.staff s(phone, o, p)
CREATE FUNCTION viewed.all_staff() RETURNS SETOF viewed.staff LANGUAGE sql AS 'SELECT * FROM viewed.staff;'
CREATE FUNCTION viewed.phone_of(who int) RETURNS text LANGUAGE sql RETURN (SELECT max(phone) FROM viewed.staff WHERE id = who)
CREATE FUNCTION viewed.opaque(int) RETURNS text LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT max(phone) FROM viewed.staff); END'
CREATE FUNCTION viewed.twofold(int) RETURNS int LANGUAGE sql AS 'SELECT $1 * 2'
CREATE FUNCTION viewed.threefold(n int) RETURNS int LANGUAGE sql BEGIN ATOMIC SELECT n * 3; END
CREATE OPERATOR viewed.+ (RIGHTARG = int, FUNCTION = viewed.opaque)
CREATE VIEW viewed.leaky_table_function AS SELECT id, phone AS p FROM viewed.all_staff()
CREATE VIEW viewed.leaky_function AS SELECT viewed.phone_of(id) AS p FROM viewed.shop
CREATE VIEW viewed.leaky_procedural AS SELECT viewed.opaque(id) AS p FROM viewed.shop
CREATE VIEW viewed.leaky_operator AS SELECT OPERATOR(viewed.+) id AS p FROM viewed.shop
CREATE VIEW viewed.leaky_text AS SELECT query_to_xml('SELECT phone FROM viewed.staff', true, true, '')::text AS p
CREATE VIEW viewed.leaky_statistics AS SELECT histogram_bounds::text AS p FROM pg_stats
CREATE VIEW viewed.leaky_row AS SELECT to_jsonb(s) AS r FROM viewed.staff s
CREATE VIEW viewed.leaky_rows AS SELECT id FROM (SELECT id, regexp_split_to_table(phone, '') AS digit FROM viewed.staff) d
CREATE VIEW viewed.innocent_functions AS SELECT viewed.twofold(id) AS a, viewed.threefold(id) AS b FROM viewed.staff
CREATE VIEW viewed.innocent_other_row AS SELECT s.id, to_jsonb(h) AS r FROM viewed.staff s, viewed.shop h
CREATE VIEW viewed.innocent_middle AS SELECT id FROM unseen.middle
CREATE VIEW viewed.innocent_forms AS SELECT DISTINCT ON (id) left(org, 1) AS l, now() AT TIME ZONE 'UTC' AS t, org SIMILAR TO 'a%' AS s, ARRAY[id] @> '{1}' AS a, current_setting('TimeZone') AS z, u AS u FROM viewed.staff, unnest(ARRAY[1]) u
CREATE FUNCTION viewed.contact(p text DEFAULT viewed.phone_of(1)) RETURNS text LANGUAGE sql AS 'SELECT p'
CREATE FUNCTION viewed.shifted(n int, day date DEFAULT now()::date + 1) RETURNS date LANGUAGE sql AS 'SELECT day + n'
CREATE VIEW viewed.leaky_default AS SELECT viewed.contact() AS p
CREATE VIEW viewed.innocent_default AS SELECT viewed.shifted(id) AS d FROM viewed.staff
