package dev.mcpwarehouse.guard.internal.check;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.Tenant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Which tables and functions a policy allows by name, for any caller. Immutable. */
public final class AllowList {
    private final Policy policy;
    private final Names names;
    private final Dialect dialect;

    public AllowList(Policy policy, Names names) {
        this.policy = policy;
        this.names = names;
        dialect = names.dialect();
        requireParts(policy.schemas(), -1, "schema");
        requireParts(policy.tables(), 0, "schema.table");
        requireParts(policy.denied(), 0, "schema.table");
        requireParts(policy.scopes().keySet(), 0, "schema.table");
        requireParts(policy.rowFilters().keySet(), 0, "schema.table");
        requireParts(policy.tenant().map(Tenant::shared).orElse(List.of()), 0, "schema.table");
        requireParts(policy.masks().keySet(), 1, "schema.table.column");
    }

    /** A partition is allowed where its topmost table is, and denied where any table above it is. */
    public boolean allows(TableName name) {
        boolean allowed = false;
        for (TableName table : names.lineage(name)) {
            List<String> parts = table.parts();
            if (policy.denied().stream().anyMatch(rule -> rule.matchesInAnyCase(parts, dialect))) {
                return false;
            }
            allowed = allows(policy.schemas(), table.schemaParts()) || allows(policy.tables(), parts);
        }
        return allowed;
    }

    /** Returns whether a rule allows a name that starts with its schema. No wildcard allows a system schema. */
    public boolean allows(List<NamePattern> rules, List<String> name) {
        return rules.stream()
                .anyMatch(rule -> rule.matches(name, dialect)
                        && IntStream.range(0, Math.min(name.size(), names.parts() - 1))
                                .allMatch(i -> rule.literal(i, dialect).isPresent() || !isSystem(name.get(i))));
    }

    private boolean isSystem(String schema) {
        String name = schema.toLowerCase(Locale.ROOT);
        return dialect.words(Vocabulary.SYSTEM_SCHEMAS).stream()
                .anyMatch(system -> system.endsWith("*")
                        ? name.startsWith(system.substring(0, system.length() - 1))
                        : name.equals(system));
    }

    private void requireParts(Collection<NamePattern> rules, int beyondTable, String form) {
        int parts = names.parts() + beyondTable;
        for (NamePattern rule : rules) {
            if (rule.size() != parts) {
                throw new IllegalArgumentException(
                        "'" + rule + "' in the policy has too " + (rule.size() < parts ? "few" : "many") + " parts for "
                                + dialect.name() + ". Write " + (names.parts() == 3 ? "catalog." : "") + form + ".");
            }
        }
    }
}
