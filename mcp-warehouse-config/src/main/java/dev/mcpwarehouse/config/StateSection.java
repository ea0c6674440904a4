package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.core.WarehouseServer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What replicas share.
 *
 * @param database where budgets and used confirmations are kept, if not in memory
 */
record StateSection(Optional<String> key, Optional<Login> database) {
    static StateSection defaults() {
        return new StateSection(Optional.empty(), Optional.empty());
    }

    /** A host brings its own store. */
    static StateSection readHosted(Section section) {
        return new StateSection(section.get("key").map(value -> value.as(StateSection::checkKey)), Optional.empty());
    }

    static StateSection read(Section section, List<Login> warehouses) {
        Optional<String> key = readHosted(section).key;
        boolean stored =
                Stream.of("url", "user", "password", "properties", "drivers").map(section::get).toList().stream()
                        .anyMatch(Optional::isPresent);
        Optional<Login> database = stored ? Optional.of(Login.read(section)) : Optional.empty();
        if (database.filter(own -> warehouses.stream().anyMatch(own::isSameAs)).isPresent()) {
            throw section.error(
                    "This is the warehouse's own connection, which must not be able to write. Use another database or role.");
        }
        return new StateSection(key, database);
    }

    private static String checkKey(String key) {
        WarehouseServer.builder("trial", "1").stateKey(key);
        return key;
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "StateSection";
    }
}
