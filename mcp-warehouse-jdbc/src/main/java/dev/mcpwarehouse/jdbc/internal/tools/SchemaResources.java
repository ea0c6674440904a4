package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.Changes;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The {@code schema://} resources: one for each table that the caller may read. */
public final class SchemaResources {
    private static final int LONGEST_DESCRIPTION = 200;

    private SchemaResources() {}

    public static ResourceTemplate template(Desk desk) {
        return ResourceTemplate.of("schema://" + desk.names().warehouse() + "/{schema}/{table}")
                .name(desk.names().of("table-schema"))
                .description("One table's columns, types, comments, keys and joins.")
                .mimeType("text/plain")
                .scope(Backend.READ_SCOPE)
                .list(caller -> desk.listing(backend -> {
                    Catalog catalog = backend.catalog(caller);
                    return catalog.withoutPartitions().map(table -> link(backend, table, catalog.dialect()));
                }))
                .complete(
                        "schema",
                        (caller, typed, others) ->
                                complete(desk.now().catalog(caller), typed, name -> true, SchemaResources::schemaOf))
                .complete("table", (caller, typed, others) -> {
                    String schema = others.getOrDefault("schema", "");
                    return complete(
                            desk.now().catalog(caller),
                            typed,
                            name -> schema.isEmpty() || schemaOf(name).equalsIgnoreCase(schema),
                            TableName::table);
                })
                .read(desk.serving((variables, backend, call) -> {
                    return ResourceContents.text(
                            DescribeTable.describe(backend, find(backend, variables, call), 0, call));
                }));
    }

    /** Tells each of a server's listeners of the changes that they can see. */
    public static void announce(Changes changes, Backend backend, WarehouseServer server) {
        changes.tables()
                .forEach(table ->
                        server.resourceUpdated(address(backend, table), caller -> changes.changedFor(caller, table)));
        Function<View, Object> metrics = view ->
                backend.metrics(view).all().stream().map(metric -> metric.about).toList();
        server.resourceListChanged(caller -> caller.hasScope(Backend.READ_SCOPE)
                && (changes.listChangedFor(caller) || changes.differs(caller, metrics)));
    }

    static String address(Backend backend, TableName name) {
        return "schema://" + backend.names().warehouse() + "/" + segment(schemaOf(name)) + "/" + segment(name.table());
    }

    /** The schema as an address holds it: unquoted, and after its catalog where names have three parts. */
    static String schemaOf(TableName name) {
        return name.catalog() == null ? name.schema() : name.catalog() + "." + name.schema();
    }

    private static Table find(Backend backend, Map<String, String> variables, Call call) {
        String schema = variables.getOrDefault("schema", "");
        String table = variables.getOrDefault("table", "");
        try {
            return backend.catalog(call.caller())
                    .find(TableName.of(schema, table))
                    .orElseGet(() -> backend.table(schema + ".\"" + table.replace("\"", "\"\"") + "\"", call.caller()));
        } catch (CallException e) {
            throw e.code().equals(QueryErrors.UNKNOWN_TABLE)
                    ? new CallException(ErrorCode.NOT_FOUND, String.valueOf(e.getMessage()))
                    : e;
        }
    }

    private static ResourceLink link(Backend backend, Table table, Dialect dialect) {
        TableName name = table.name();
        ResourceLink link = ResourceLink.of(address(backend, name), Cells.name(name.toSql(dialect)));
        return table.description().isBlank()
                ? link
                : link.withDescription(Cells.line(table.description(), LONGEST_DESCRIPTION));
    }

    private static String segment(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }

    private static List<String> complete(
            Catalog catalog, String typed, Predicate<TableName> wanted, Function<TableName, String> part) {
        return Words.startingWith(
                typed,
                catalog.withoutPartitions().map(Table::name).filter(wanted).map(part));
    }
}
