package dev.mcpwarehouse.server.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.config.WarehouseSettings;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.server.internal.run.Service;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that picks one of a file's several warehouses. */
final class WarehouseOption {
    @Option(
            names = "--warehouse",
            paramLabel = "NAME",
            description = "One of the file's warehouses, where it has several.")
    private @Nullable String name;

    /** The one that was named, or else all. */
    List<WarehouseSettings> chosen(Configuration config) {
        List<WarehouseSettings> chosen = config.warehouses().stream()
                .filter(each -> name == null || each.name().equals(name))
                .toList();
        if (chosen.isEmpty()) {
            throw new ConfigException(
                    "There is no warehouse " + name + ". Give --warehouse one of " + names(config) + ".");
        }
        return chosen;
    }

    WarehouseSettings one(Configuration config) {
        List<WarehouseSettings> chosen = chosen(config);
        if (chosen.size() > 1) {
            throw new ConfigException(
                    "The file has several warehouses. Give --warehouse one of " + names(config) + ".");
        }
        return chosen.get(0);
    }

    private static String names(Configuration config) {
        return config.warehouses().stream().map(WarehouseSettings::name).collect(joining(", "));
    }

    /** The one warehouse, once it is known to fit its database. Lesser faults are printed. */
    Warehouse fitting(Service service, PrintWriter err) {
        Warehouse warehouse = service.warehouses().get(one(service.config()).name());
        for (Finding finding : warehouse.warmUp()) {
            if (finding.level() == Finding.Level.FAILURE) {
                throw new ConfigException("The configuration does not fit the database. " + finding.message());
            }
            err.println("Warning: " + finding.message());
        }
        return warehouse;
    }
}
