SELECT table_catalog, table_schema, table_name, view_definition FROM {catalog}.information_schema.views
UNION ALL
SELECT catalog_name, schema_name, name, definition FROM system.metadata.materialized_views WHERE catalog_name = ?
