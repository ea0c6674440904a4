package dev.mcpwarehouse.guard.internal.rules;

import static dev.mcpwarehouse.guard.internal.rules.Restriction.applies;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.check.AllowList;
import dev.mcpwarehouse.guard.internal.check.Calls;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.views.Definition;
import dev.mcpwarehouse.guard.internal.views.Definitions;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tenant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a caller sees of each table. Queries and listings both ask here, so they cannot disagree. */
public final class Rulebook {
    private final Policy policy;
    private final Names names;
    private final AllowList allowed;
    private final Map<TableName, TableRules> rules = new ConcurrentHashMap<>();

    private final Calls calls;
    private final Map<TableName, TableRules> withLineage = new ConcurrentHashMap<>();
    private final @Nullable Hashes hashes;
    private @Nullable Definitions definitions;
    private @Nullable Inflows inflows;

    /** Guards {@link #definitions} alone, which is needed while a table's rules are being computed. */
    private final Object definitionsLock = new Object();

    public Rulebook(Policy policy, Names names, AllowList allowed, Calls calls) {
        this.policy = policy;
        this.names = names;
        this.allowed = allowed;
        this.calls = calls;
        hashes = Hashes.of(policy, names.dialect());
    }

    /** Empty for a table that is hidden from a caller with these scopes. */
    public Optional<Exposure> exposure(TableName table, Set<String> scopes) {
        if (!allowed.allows(table)) {
            return Optional.empty();
        }
        if (names.isWildcard(table)) {
            Predicate<TableName> isOpen = match -> !names.isWildcard(match)
                    && exposure(match, scopes)
                            .filter(seen -> !seen.isRestricted())
                            .isPresent();
            return table.table().endsWith("*") && new Wildcards(policy, names).areOpen(table, scopes, isOpen)
                    ? Optional.of(Exposure.WHOLE)
                    : Optional.empty();
        }
        if (!policy.needsCatalog()
                && !names.ddl().suspects().contains(table)
                && policy.scopes().isEmpty()
                && names.relatives(table).isEmpty()
                && !names.ddl().withheld().contains(table)) {
            return Optional.of(Exposure.WHOLE);
        }
        TableRules own = rules(table);
        if (whyHidden(own, scopes).isPresent()) {
            return Optional.empty();
        }
        List<String> lifted = new ArrayList<>();
        boolean tenant = tenantApplies(scopes);
        if (!tenant
                && policy.tenant().isPresent()
                && !(own.shared() && own.tenantColumns().isEmpty())) {
            lifted.add("tenant");
        }
        own.filters().stream()
                .filter(filter -> !applies(filter.rule().liftedBy(), scopes))
                .forEach(filter -> lifted.add("row_filters:" + filter.pattern()));
        own.masks().stream()
                .filter(mask ->
                        !mask.columns().isEmpty() && !applies(mask.rule().liftedBy(), scopes))
                .forEach(mask -> lifted.add(mask.origin().name()));
        Exposure exposure = new Exposure(
                own.shape().columns(),
                tenant ? own.tenantColumns() : List.of(),
                policy.tenant().map(Tenant::claim).orElse(""),
                filters(own, scopes)
                        .map(filter -> requireNonNull(filter.fit().sql()))
                        .toList(),
                masks(own, scopes).toList(),
                lifted.stream().distinct().toList(),
                names.ddl().withheld().contains(table),
                hashes);
        return exposure.isRestricted() && exposure.visibleColumns().findAny().isEmpty()
                ? Optional.empty()
                : Optional.of(exposure);
    }

    /** Why an allowed table is hidden from a caller. */
    enum Hidden {
        SUSPECT,
        SCOPE,
        BROKEN_RULE,
        NO_TENANT_COLUMN,
        PROTECTED_PARTITION,
        READS_PROTECTED_DATA,
        READS_ANYTHING,
        UNBOUND_MODEL
    }

    Optional<Hidden> whyHidden(TableRules own, Set<String> scopes) {
        if (names.ddl().suspects().contains(own.shape().name())) {
            return Optional.of(Hidden.SUSPECT);
        }
        if (!scopes.containsAll(own.scopes())) {
            return Optional.of(Hidden.SCOPE);
        }
        if (Stream.concat(
                        filters(own, scopes).map(TableRules.Filter::fit),
                        masks(own, scopes).map(TableRules.Masking::fit))
                .anyMatch(fit -> fit.fault() != null)) {
            return Optional.of(Hidden.BROKEN_RULE);
        }
        if (tenantApplies(scopes)
                && own.tenantColumns().isEmpty()
                && !own.shared()
                && filters(own, scopes).findAny().isEmpty()) {
            return Optional.of(Hidden.NO_TENANT_COLUMN);
        }
        if (isVouchedFor(own.shape().name())) {
            return Optional.empty();
        }
        if (own.onPartitions().stream().anyMatch(liftedBy -> applies(liftedBy, scopes))) {
            return Optional.of(Hidden.PROTECTED_PARTITION);
        }
        return wayAround(own, scopes)
                .map(cause -> unboundModel(own.shape().name()).isPresent()
                        ? Hidden.UNBOUND_MODEL
                        : cause.isUnknown() ? Hidden.READS_ANYTHING : Hidden.READS_PROTECTED_DATA);
    }

    private boolean isVouchedFor(TableName table) {
        return policy.tables().stream()
                .anyMatch(rule ->
                        rule.literal(names.dialect()).isPresent() && rule.matches(table.parts(), names.dialect()));
    }

    /** A view reads its tables' true rows and values, so it needs rules of its own that hold for this caller. Returns what it lacks one for. */
    Optional<Inflows.Cause> wayAround(TableRules view, Set<String> scopes) {
        TableName name = view.shape().name();
        if (!showsOthers(view.shape())
                || (policy.everyMask().findAny().isEmpty()
                        && policy.rowFilters().isEmpty())) {
            return Optional.empty();
        }
        Inflows flows = inflows();
        Optional<String> unbound = unboundModel(name);
        if (unbound.isPresent()) {
            return flows.intoAnyColumn(name, scopes)
                    .map(cause -> new Inflows.Cause(unbound.get() + ", and it descends from " + cause.source(), false));
        }
        Optional<Inflows.Cause> rows = flows.intoRows(name, Inflows.Kind.FILTER, scopes)
                .filter(cause -> filters(view, scopes).findAny().isEmpty())
                .or(() -> relativeWithAnotherFilter(view, scopes))
                .map(cause -> cause.because("it has rows of "));
        if (rows.isPresent()
                || (names.relatives(name).isEmpty() && masks(view, scopes).anyMatch(TableRules.Masking::namesTable))) {
            return rows;
        }
        Optional<Inflows.Cause> found =
                flows.intoRows(name, Inflows.Kind.MASK, scopes).map(cause -> cause.because("its rows depend on "));
        for (String own : Inflows.columnsOf(view.shape())) {
            ColumnName column = new ColumnName(name, own);
            // An expression that is safe for a column, such as its last four digits, may show more of what was made
            // from it.
            found = found.or(() -> flows.into(column, Inflows.Kind.MASK, scopes)
                    .filter(cause -> masks(view, scopes)
                            .noneMatch(mask -> mask.columns().contains(own)
                                    && (mask.rule().kind() != Mask.Kind.EXPRESSION
                                            || flows.isCopy(column)
                                            || mask.namesTable())))
                    .map(cause -> cause.because((own.equals(Field.UNKNOWN) ? "a column" : own) + " comes from ")));
        }
        return found;
    }

    /** Why a stored model's columns cannot be followed, if they cannot. */
    private Optional<String> unboundModel(TableName table) {
        return policy.followsLineage() ? definitions().model(table).map(Definition::unknown) : Optional.empty();
    }

    /** Tables that inherit share their rows, so only the same condition stands in for a relative's. */
    private Optional<Inflows.Cause> relativeWithAnotherFilter(TableRules table, Set<String> scopes) {
        Set<String> own =
                filters(table, scopes).map(filter -> filter.rule().sql()).collect(toSet());
        return names.relatives(table.shape().name()).stream()
                .filter(relative -> filters(ownRules(relative), scopes)
                        .anyMatch(filter -> !own.contains(filter.rule().sql())))
                .map(TableName::toString)
                .sorted()
                .findFirst()
                .map(relative -> new Inflows.Cause(relative, false));
    }

    /** Whether a view reads, at any depth, a table with a scope that it lacks itself. */
    boolean lacksAScope(TableRules view) {
        return !policy.scopes().isEmpty()
                && showsOthers(view.shape())
                && inflows()
                        .intoRows(view.shape().name(), Inflows.Kind.SCOPE, view.scopes())
                        .isPresent();
    }

    private boolean showsOthers(TableShape table) {
        return !table.reads().isEmpty()
                || names.ddl().views().containsKey(table.name())
                || !names.relatives(table.name()).isEmpty()
                || (policy.followsLineage()
                        && names.lineage(table.name()).stream()
                                .anyMatch(each -> definitions().model(each).isPresent()));
    }

    private synchronized Inflows inflows() {
        if (inflows == null) {
            Map<TableName, TableRules> known = new HashMap<>();
            inflows = new Inflows(
                    names.shapes().stream().filter(table -> showsOthers(table) && allowed.allows(table.name())),
                    policy,
                    names,
                    definitions(),
                    table -> known.computeIfAbsent(table, this::ownRules),
                    this::isVouchedFor);
        }
        return inflows;
    }

    public Definitions definitions() {
        synchronized (definitionsLock) {
            if (definitions == null) {
                definitions = new Definitions(names, calls, policy.followsLineage());
            }
            return definitions;
        }
    }

    TableRules rules(TableName table) {
        TableRules own = ownRules(table);
        if (!policy.followsLineage() || policy.everyMask().findAny().isEmpty() || !showsOthers(own.shape())) {
            return own;
        }
        Inflows flows = inflows();
        return withLineage.computeIfAbsent(
                own.shape().name(), unused -> own.with(new LineageMasks(flows, names).of(own)));
    }

    private TableRules ownRules(TableName table) {
        // Without a catalog the names are the callers' own, and keeping them would let the map grow without end.
        return names.shape(table)
                .map(shape -> rules.computeIfAbsent(
                        shape.name(), unused -> TableRules.of(shape, policy, names, this::definitions)))
                .orElseGet(() -> TableRules.of(TableShape.builder(table).build(), policy, names, this::definitions));
    }

    boolean tenantApplies(Set<String> scopes) {
        return policy.tenant()
                .filter(tenant -> applies(tenant.liftedBy(), scopes))
                .isPresent();
    }

    static Stream<TableRules.Filter> filters(TableRules table, Set<String> scopes) {
        return table.filters().stream().filter(filter -> applies(filter.rule().liftedBy(), scopes));
    }

    private static Stream<TableRules.Masking> masks(TableRules table, Set<String> scopes) {
        return table.masks().stream().filter(mask -> applies(mask.rule().liftedBy(), scopes));
    }
}
