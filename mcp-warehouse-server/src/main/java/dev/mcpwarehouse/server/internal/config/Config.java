package dev.mcpwarehouse.server.internal.config;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.server.internal.yaml.Section;
import dev.mcpwarehouse.server.internal.yaml.YamlFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Everything that a server is made from. */
public record Config(
        String name,
        DatabaseSection database,
        Policy policy,
        LimitsSection limits,
        Caller identity,
        StateSection state,
        HttpSection http,
        AuditSection audit,
        ToolsSection tools,
        ReloadSection reload) {
    private static final String DEFAULT_NAME = "wh";
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

    /** Reads a configuration file. */
    public static Config read(Path file, Map<String, String> environment) {
        return YamlFile.read(file, environment, Config::read);
    }

    private static Config read(Section file) {
        String name = file.get("name").map(value -> value.as(Config::checkName)).orElse(DEFAULT_NAME);
        DatabaseSection database = file.section("database", DatabaseSection::read);
        CatalogOptions catalog = file.section("catalog", CatalogSection::read);
        Policy policy = file.section(
                "policy",
                section -> PolicySection.read(
                        section,
                        database.engine().dialect(),
                        catalog.dbtManifest().isPresent()));
        LimitsSection limits = file.section("limits", section -> LimitsSection.read(section, database));
        Caller identity = file.section("identity", IdentitySection::read);
        StateSection state = file.section("state", section -> StateSection.read(section, database.login()));
        HttpSection http = file.section(
                "http",
                section -> HttpSection.read(section, identity, state.key().isPresent()));
        return new Config(
                name,
                database,
                policy,
                limits,
                identity,
                state,
                http,
                file.section("audit", AuditSection::read),
                ToolsSection.read(file, catalog, policy, database.engine().dialect()),
                ReloadSection.read(file));
    }

    /** Returns what a file with only these two sections would give. */
    public static Config of(DatabaseSection database, Policy policy) {
        return of(database, policy, ToolsSection.of(CatalogOptions.defaults(), List.of()));
    }

    /** The same with more to offer. */
    public static Config of(DatabaseSection database, Policy policy, ToolsSection tools) {
        Guard.of(database.engine().dialect(), policy, Tables.of(List.of()));
        Caller identity = IdentitySection.defaults();
        return new Config(
                DEFAULT_NAME,
                database,
                policy,
                LimitsSection.defaults(),
                identity,
                StateSection.defaults(),
                HttpSection.defaults(identity),
                AuditSection.defaults(),
                tools,
                ReloadSection.NEVER);
    }

    private static String checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "It stands in schema:// addresses, so use up to 63 ASCII letters, digits, dots, hyphens and underscores, like sales-wh.");
        }
        return name;
    }
}
