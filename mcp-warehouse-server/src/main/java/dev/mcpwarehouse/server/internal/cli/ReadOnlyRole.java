package dev.mcpwarehouse.server.internal.cli;

import dev.mcpwarehouse.jdbc.engine.Engine;
import java.util.List;
import java.util.stream.Stream;

/** Each engine's statements for a role that can read some schemas and do nothing else. */
final class ReadOnlyRole {
    private ReadOnlyRole() {}

    /** Takes the schemas as SQL. */
    static Stream<String> sql(Engine engine, List<String> schemas) {
        return switch (engine.name()) {
            case "PostgreSQL" ->
                fill(
                        schemas,
                        "CREATE ROLE mcp_reader LOGIN PASSWORD '...';",
                        "GRANT USAGE ON SCHEMA {} TO mcp_reader;",
                        "GRANT SELECT ON ALL TABLES IN SCHEMA {} TO mcp_reader;",
                        "ALTER DEFAULT PRIVILEGES IN SCHEMA {} GRANT SELECT ON TABLES TO mcp_reader;");
            case "Redshift" ->
                fill(
                        schemas,
                        "CREATE USER mcp_reader PASSWORD '...';",
                        "GRANT USAGE ON SCHEMA {} TO mcp_reader;",
                        "GRANT SELECT ON ALL TABLES IN SCHEMA {} TO mcp_reader;");
            case "MySQL", "MariaDB" ->
                fill(
                        schemas,
                        "CREATE USER mcp_reader IDENTIFIED BY '...';",
                        "GRANT SELECT, SHOW VIEW ON {}.* TO mcp_reader;");
            case "H2" ->
                fill(schemas, "CREATE USER mcp_reader PASSWORD '...';", "GRANT SELECT ON SCHEMA {} TO mcp_reader;");
            case "Snowflake" ->
                fill(
                        schemas,
                        "CREATE ROLE mcp_reader; -- It also needs USAGE on the database and on a warehouse.",
                        "GRANT USAGE ON SCHEMA {} TO ROLE mcp_reader;",
                        "GRANT SELECT ON ALL TABLES IN SCHEMA {} TO ROLE mcp_reader;",
                        "GRANT SELECT ON ALL VIEWS IN SCHEMA {} TO ROLE mcp_reader;");
            case "Databricks" ->
                fill(
                        schemas,
                        "-- Make the service principal mcp_reader, with USE CATALOG.",
                        "GRANT USE SCHEMA, SELECT ON SCHEMA {} TO mcp_reader;");
            case "BigQuery" ->
                fill(
                        schemas,
                        "-- Make a service account with roles/bigquery.jobUser.",
                        "GRANT `roles/bigquery.dataViewer` ON SCHEMA {} TO 'serviceAccount:...';");
            case "Trino" ->
                Stream.of(
                        "-- Trino's access control is set on its server. Give the user read-only access to these catalogs there.");
            default -> Stream.of("-- " + engine.name() + " has no roles. Its file is opened read-only.");
        };
    }

    private static Stream<String> fill(List<String> schemas, String first, String... forEach) {
        return Stream.concat(
                Stream.of(first),
                schemas.stream()
                        .flatMap(schema -> Stream.of(forEach).map(statement -> statement.replace("{}", schema))));
    }
}
