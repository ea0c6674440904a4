CREATE SCHEMA analytics;
CREATE TABLE analytics.fct_orders (order_id bigint PRIMARY KEY, order_date date, region varchar(8), total_cents bigint);
COMMENT ON TABLE analytics.fct_orders IS 'One row for each paid order. Made-up data.';
INSERT INTO analytics.fct_orders VALUES
    (1, DATE '2026-01-05', 'US', 155110),
    (2, DATE '2026-01-09', 'EU', 182340),
    (3, DATE '2026-02-14', 'APAC', 98765),
    (4, DATE '2026-03-12', 'US', 50000);

CREATE SCHEMA raw;
CREATE TABLE raw.users (id integer, email varchar(40), region varchar(8));
INSERT INTO raw.users VALUES (1, 'Ada@example.com', 'US'), (2, 'Bo@example.com', 'EU'), (3, 'Ada@example.com', 'EU');
CREATE TABLE analytics.dim_users AS SELECT id, email, lower(email) AS login, region FROM raw.users;

CREATE SCHEMA finance;
CREATE TABLE finance.salaries (employee varchar(40), salary_cents bigint);

-- H2 has no read-only transaction, so a user who can only select is what stops a write there.
CREATE USER reader PASSWORD '';
GRANT SELECT ON analytics.fct_orders, analytics.dim_users, finance.salaries TO reader;
