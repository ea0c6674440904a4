SELECT table_catalog, table_schema, table_name, view_definition FROM {schema}.INFORMATION_SCHEMA.VIEWS
