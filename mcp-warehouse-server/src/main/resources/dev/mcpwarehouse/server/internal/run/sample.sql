-- The sample warehouse. All of its data is made up.
CREATE SCHEMA analytics;
CREATE SCHEMA marts;
CREATE SCHEMA finance;

CREATE TABLE analytics.dim_region (
    region varchar(8) PRIMARY KEY,
    name   varchar(40) NOT NULL
);
COMMENT ON TABLE analytics.dim_region IS 'One row for each sales region.';
INSERT INTO analytics.dim_region VALUES ('US', 'United States'), ('EU', 'Europe'), ('APAC', 'Asia Pacific');

CREATE TABLE analytics.dim_customer (
    customer_id integer PRIMARY KEY,
    name        varchar(40) NOT NULL,
    email       varchar(80) NOT NULL,
    tenant_id   varchar(16) NOT NULL
);
COMMENT ON TABLE analytics.dim_customer IS 'One row for each customer.';
COMMENT ON COLUMN analytics.dim_customer.email IS 'Contact address. Personal data.';
COMMENT ON COLUMN analytics.dim_customer.tenant_id IS 'The tenant that owns the row: acme or globex.';
INSERT INTO analytics.dim_customer
SELECT n, 'Customer ' || n, 'customer' || n || '@example.com', CASE WHEN n <= 4 THEN 'acme' ELSE 'globex' END
FROM SYSTEM_RANGE(1, 6) AS numbers(n);

CREATE TABLE analytics.fct_orders (
    order_id    bigint PRIMARY KEY,
    order_date  date NOT NULL,
    region      varchar(8) NOT NULL REFERENCES analytics.dim_region,
    total_cents bigint NOT NULL,
    customer_id integer NOT NULL REFERENCES analytics.dim_customer,
    status      varchar(16) NOT NULL,
    tenant_id   varchar(16) NOT NULL
);
COMMENT ON TABLE analytics.fct_orders IS 'One row for each paid order. The source of revenue figures.';
COMMENT ON COLUMN analytics.fct_orders.total_cents IS 'The value of the order, in US cents.';
COMMENT ON COLUMN analytics.fct_orders.status IS 'shipped (on its way) or completed (delivered).';
COMMENT ON COLUMN analytics.fct_orders.tenant_id IS 'The tenant that owns the row: acme or globex.';
INSERT INTO analytics.fct_orders VALUES
    (1,  DATE '2026-01-05', 'US',   64900, 1, 'completed', 'acme'),
    (2,  DATE '2026-01-09', 'EU',   45200, 2, 'completed', 'acme'),
    (3,  DATE '2026-01-17', 'APAC', 31500, 3, 'completed', 'acme'),
    (4,  DATE '2026-01-28', 'US',   38250, 5, 'completed', 'globex'),
    (5,  DATE '2026-02-03', 'EU',   72990, 6, 'completed', 'globex'),
    (6,  DATE '2026-02-11', 'US',   51960, 4, 'completed', 'acme'),
    (7,  DATE '2026-02-14', 'APAC', 24765, 5, 'completed', 'globex'),
    (8,  DATE '2026-02-26', 'EU',   28150, 2, 'completed', 'acme'),
    (9,  DATE '2026-03-04', 'APAC', 30000, 3, 'completed', 'acme'),
    (10, DATE '2026-03-12', 'US',   50000, 1, 'shipped',   'acme'),
    (11, DATE '2026-03-19', 'EU',   36000, 6, 'shipped',   'globex'),
    (12, DATE '2026-03-27', 'APAC', 12500, 3, 'shipped',   'acme');

CREATE TABLE marts.revenue_monthly (
    month_start   date NOT NULL,
    region        varchar(8) NOT NULL REFERENCES analytics.dim_region,
    tenant_id     varchar(16) NOT NULL,
    revenue_cents bigint NOT NULL,
    PRIMARY KEY (month_start, region, tenant_id)
);
COMMENT ON TABLE marts.revenue_monthly IS 'Revenue by month, region and tenant, built from fct_orders.';
INSERT INTO marts.revenue_monthly
SELECT DATE_TRUNC(MONTH, order_date) AS month_start, region, tenant_id, SUM(total_cents)
FROM analytics.fct_orders GROUP BY month_start, region, tenant_id;

-- The policy masks only dim_customer.email. That mask follows the column into this view.
CREATE VIEW marts.customer_logins AS SELECT customer_id, lower(email) AS login, tenant_id FROM analytics.dim_customer;
COMMENT ON VIEW marts.customer_logins IS 'The name under which each account signs in.';

CREATE TABLE analytics.fct_visits (
    visit_id   integer PRIMARY KEY,
    visit_date date NOT NULL,
    ip_address varchar(40) NOT NULL
);
COMMENT ON TABLE analytics.fct_visits IS 'One row for each visit to the web site.';
INSERT INTO analytics.fct_visits
SELECT n, DATEADD(DAY, n, DATE '2026-03-01'), '192.0.2.' || (1 + MOD(n * n, 7)) FROM SYSTEM_RANGE(1, 20) AS numbers(n);

CREATE TABLE finance.salaries (
    employee     varchar(40) PRIMARY KEY,
    salary_cents bigint NOT NULL
);
COMMENT ON TABLE finance.salaries IS 'Yearly pay. Confidential.';
INSERT INTO finance.salaries VALUES ('Employee 1', 9100000), ('Employee 2', 12400000);

-- The reader may select from finance too, so that only the policy hides it.
CREATE USER reader PASSWORD '';
GRANT SELECT ON SCHEMA analytics TO reader;
GRANT SELECT ON SCHEMA marts TO reader;
GRANT SELECT ON SCHEMA finance TO reader;
