package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.policy.Tenant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What queries may read and call, and how much of it each caller sees. */
final class PolicySection {
    private PolicySection() {}

    static Policy read(Section section, Dialect dialect, boolean hasManifest) {
        Policy.Builder policy = Policy.builder();
        section.get("schemas").ifPresent(value -> value.eachInto(policy::schemas));
        section.get("tables").ifPresent(value -> value.eachInto(policy::tables));
        section.get("deny").ifPresent(value -> value.eachInto(policy::deny));
        section.get("functions").ifPresent(value -> value.eachInto(policy::functions));
        section.get("operators").ifPresent(value -> value.eachInto(policy::operators));
        section.entries("scopes").forEach((tables, value) -> value.eachInto(scope -> policy.scope(tables, scope)));
        section.get("tenant").ifPresent(value -> policy.tenant(value.section(PolicySection::tenant)));
        section.entries("row_filters")
                .forEach((tables, value) -> value.items()
                        .forEach(item -> item.into(PolicySection::filter, filter -> policy.rowFilter(tables, filter))));
        section.entries("columns")
                .forEach((columns, value) ->
                        value.into(each -> each.section(PolicySection::mask), mask -> policy.mask(columns, mask)));
        section.entries("tags").forEach((tag, value) -> {
            if (!hasManifest) {
                throw value.error("Tags come from dbt. Set catalog.dbt_manifest, like target/manifest.json.");
            }
            value.into(each -> each.section(PolicySection::mask), mask -> policy.tag(tag, mask));
        });
        section.get("follow_lineage").ifPresent(value -> policy.followLineage(value.flag()));
        section.get("hash_key").ifPresent(value -> value.into(Value::text, policy::hashKey));
        section.rejectUnknown();
        if (section.get("schemas").isEmpty() && section.get("tables").isEmpty()) {
            throw section.missing("schemas", "Say what may be read, like schemas: [analytics], or list tables.");
        }
        Policy built = policy.build();
        // This checks that each name has as many parts as the engine's names.
        Guard.of(dialect, built, Tables.of(List.of()));
        return built;
    }

    private static Tenant tenant(Section section) {
        Optional<Value> claim = section.get("claim");
        Optional<Value> shared = section.get("shared");
        Optional<Value> scope = section.get("unless_scope");
        Tenant tenant = section.require("column", "tenant_id").as(Tenant::inColumn);
        tenant = Value.applyEach(tenant, claim.stream().toList(), Tenant::fromClaim);
        tenant = Value.applyEach(tenant, shared.map(Value::items).orElse(List.of()), Tenant::sharing);
        return Value.applyEach(tenant, scope.stream().toList(), Tenant::unlessScope);
    }

    private static RowFilter filter(Value value) {
        return value.isScalar()
                ? value.as(RowFilter::where)
                : value.section(section -> {
                    List<Value> scope = section.get("unless_scope").stream().toList();
                    return Value.applyEach(
                            section.require("sql", "region IN (:regions)").as(RowFilter::where),
                            scope,
                            RowFilter::unlessScope);
                });
    }

    private static Mask mask(Section section) {
        Optional<Value> kind = section.get("mask");
        Optional<Value> sql = section.get("sql");
        List<Value> scope = section.get("unless_scope").stream().toList();
        section.rejectUnknown();
        if (kind.isPresent() == sql.isPresent()) {
            throw section.error("Give either mask (hide, nullify, redact or hash) or sql.");
        }
        return Value.applyEach(
                kind.isPresent()
                        ? kind.get().as(PolicySection::mask)
                        : sql.orElseThrow().as(Mask::expression),
                scope,
                Mask::unlessScope);
    }

    private static Mask mask(String kind) {
        return switch (kind.strip().toLowerCase(Locale.ROOT)) {
            case "hide" -> Mask.hide();
            case "nullify" -> Mask.nullify();
            case "redact" -> Mask.redact();
            case "hash" -> Mask.hash();
            default ->
                throw new IllegalArgumentException("Expected hide, nullify, redact or hash, but got '" + kind + "'.");
        };
    }
}
