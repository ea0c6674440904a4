package dev.mcpwarehouse.guard.internal.rules;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.check.AllowList;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.guard.verdict.PolicyFault;
import dev.mcpwarehouse.guard.verdict.PolicyFault.Severity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Holds each name of a policy against the catalog. */
public final class Review {
    private static final int MOST_NAMED = 10;

    private final Policy policy;
    private final Names names;

    private final Rulebook rulebook;
    private final List<PolicyFault> faults = new ArrayList<>();

    private record Fault(Severity severity, String message) implements PolicyFault {}

    private Review(Policy policy, Names names, Rulebook rulebook) {
        this.policy = policy;
        this.names = names;

        this.rulebook = rulebook;
    }

    public static List<PolicyFault> of(Policy policy, Names names, AllowList allowed, Rulebook rulebook) {
        Review review = new Review(policy, names, rulebook);
        if (!names.hasCatalog()) {
            return List.of();
        }
        review.unmatchedNames();
        if (policy.needsCatalog() || Restriction.all(policy).findAny().isPresent()) {
            List<TableRules> tables = names.shapes().stream()
                    .map(shape -> rulebook.rules(shape.name()))
                    .toList();
            review.rulesThatDoNotFit(tables);
            review.surprises(tables.stream()
                    .filter(table -> allowed.allows(table.shape().name())
                            && table.shape().partitionOf().isEmpty())
                    .toList());
        }
        return review.faults.stream()
                .distinct()
                .sorted(Comparator.comparing(PolicyFault::severity))
                .toList();
    }

    private void unmatchedNames() {
        Dialect dialect = names.dialect();
        unmatched("schemas", policy.schemas(), false, (rule, table) -> rule.matches(table.schemaParts(), dialect));
        unmatched("tables", policy.tables(), false, (rule, table) -> rule.matches(table.parts(), dialect));
        unmatched(
                "tenant.shared",
                policy.tenant().map(Tenant::shared).orElse(List.of()),
                false,
                (rule, table) -> rule.matches(table.parts(), dialect));
        BiPredicate<NamePattern, TableName> restricts = (rule, table) -> rule.matchesInAnyCase(table.parts(), dialect);
        unmatched("deny", policy.denied(), false, restricts);
        unmatched("scopes", policy.scopes().keySet(), false, restricts);
        unmatched("row_filters", policy.rowFilters().keySet(), true, restricts);
        unmatched(
                "columns",
                policy.masks().keySet().stream().map(NamePattern::withoutLast).toList(),
                true,
                restricts);
    }

    /** A pattern with a wildcard may stand ready for tables to come. A plain name that matches nothing is a typo. */
    private void unmatched(
            String setting,
            Collection<NamePattern> rules,
            boolean protects,
            BiPredicate<NamePattern, TableName> matches) {
        for (NamePattern rule : rules) {
            // A mask on a source that the role cannot read still follows its column.
            if (names.shapes().stream().noneMatch(shape -> matches.test(rule, shape.name()))
                    && !(setting.equals("columns")
                            && policy.followsLineage()
                            && names.ddl().models().keySet().stream().anyMatch(model -> matches.test(rule, model)))) {
                add(
                        protects && rule.literal(names.dialect()).isPresent() ? Severity.EXPOSES : Severity.UNMATCHED,
                        "'" + rule + "' in " + setting
                                + " matches no table that the role can read. Mend the name or the role's grants.");
            }
        }
    }

    private void rulesThatDoNotFit(List<TableRules> tables) {
        Set<String> used = new HashSet<>();
        for (TableRules table : tables) {
            table.filters()
                    .forEach(filter -> misfit("row_filters", filter.pattern().toString(), filter.fit(), table));
            for (TableRules.Masking mask : table.masks()) {
                misfit(mask.origin().setting(), mask.origin().key(), mask.fit(), table);
                if (!mask.columns().isEmpty()) {
                    used.add(mask.origin().key());
                }
            }
        }
        policy.masks().keySet().stream()
                .filter(pattern -> !used.contains(pattern.toString())
                        && pattern.withoutLast().literal(names.dialect()).isEmpty())
                .forEach(pattern ->
                        add(Severity.UNMATCHED, "'" + pattern + "' in columns matches no column. Check its spelling."));
        policy.tenant()
                .filter(tenant ->
                        tables.stream().allMatch(table -> table.tenantColumns().isEmpty()))
                .ifPresent(tenant -> add(
                        Severity.EXPOSES, "No table has the tenant's column, " + tenant.column() + ". Mend its name."));
    }

    private void misfit(String setting, String pattern, TableRules.Fit fit, TableRules table) {
        if (fit.fault() != null && table.shape().partitionOf().isEmpty()) {
            add(
                    Severity.HIDES,
                    "'" + pattern + "' in " + setting + " does not fit "
                            + table.shape().name() + ". " + fit.fault());
        }
    }

    private void surprises(List<TableRules> tables) {
        note(
                hidden(tables, Rulebook.Hidden.NO_TENANT_COLUMN),
                "Hidden from tenants, for lack of the tenant's column: ",
                "Share them, or give each a row filter.");
        noteEach(
                tables,
                Rulebook.Hidden.READS_PROTECTED_DATA,
                "Hidden, because they read a masked column or a filtered table: ",
                "Give each a rule of its own, or name it in tables.");
        noteEach(
                tables,
                Rulebook.Hidden.UNBOUND_MODEL,
                "Hidden, because masks cannot be followed into these models: ",
                "Use a manifest that dbt compile wrote, or mask each one's columns and name it in tables.");
        noteEach(
                tables,
                Rulebook.Hidden.READS_ANYTHING,
                "Hidden, because they may read anything: ",
                "Let the role read their definitions, name a harmless function in functions, or name the view in tables.");
        note(
                hidden(tables, Rulebook.Hidden.PROTECTED_PARTITION),
                "Hidden, because a rule names a partition and not the table itself: ",
                "A table that inherits counts as a partition. Put the rule on the table, or name it in tables.");
        note(
                tables.stream()
                        .filter(rulebook::lacksAScope)
                        .map(view -> view.shape().name().toString()),
                "Open without the scope of a table that they read: ",
                "Give those that show its data that scope too.");
        Set<String> masked = tables.stream()
                .flatMap(Review::maskedColumns)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(toSet());
        note(
                tables.stream()
                        .flatMap(table -> table.shape().columns().stream()
                                .map(TableShape.Column::name)
                                .filter(name -> masked.contains(name.toLowerCase(Locale.ROOT))
                                        && maskedColumns(table).noneMatch(name::equals))
                                .map(name -> table.shape().name() + "." + name)),
                "Not masked, though a masked column has the same name: ",
                "Mask those that are copies.");
    }

    /** Names every view that is hidden for a reason, with its own cause, a few in each note. */
    private void noteEach(List<TableRules> tables, Rulebook.Hidden reason, String before, String advice) {
        List<String> all = tables.stream()
                .filter(table -> rulebook.whyHidden(table, table.scopes()).orElse(null) == reason)
                .map(table -> table.shape().name() + " ("
                        + rulebook.wayAround(table, table.scopes())
                                .orElseThrow()
                                .source() + ")")
                .toList();
        for (int from = 0; from < all.size(); from += MOST_NAMED) {
            note(all.stream().skip(from).limit(MOST_NAMED), before, advice);
        }
    }

    private Stream<String> hidden(List<TableRules> tables, Rulebook.Hidden reason) {
        return tables.stream()
                .filter(table -> rulebook.whyHidden(table, table.scopes()).orElse(null) == reason)
                .map(table -> table.shape().name().toString());
    }

    private static Stream<String> maskedColumns(TableRules table) {
        return table.masks().stream().flatMap(mask -> mask.columns().stream());
    }

    private void note(Stream<String> subjects, String before, String advice) {
        List<String> all = subjects.toList();
        if (!all.isEmpty()) {
            add(
                    Severity.NOTE,
                    before
                            + all.stream().limit(MOST_NAMED).collect(joining(", "))
                            + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more. " : ". ")
                            + advice);
        }
    }

    private void add(Severity severity, String message) {
        faults.add(new Fault(severity, message));
    }
}
