package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A rule that withholds all or part of the tables of a pattern, and the scope that sets it aside. */
record Restriction(NamePattern tables, Optional<String> liftedBy) {
    /** The denials and scopes of a policy. */
    static Stream<Restriction> ofWholeTables(Policy policy) {
        return Stream.concat(
                policy.denied().stream().map(tables -> new Restriction(tables, Optional.empty())),
                policy.scopes().entrySet().stream()
                        .map(rule -> new Restriction(rule.getKey(), Optional.of(rule.getValue()))));
    }

    /** Those, and its row filters and masks. */
    static Stream<Restriction> all(Policy policy) {
        return Stream.of(
                        ofWholeTables(policy),
                        policy.rowFilters().entrySet().stream()
                                .map(rule -> new Restriction(
                                        rule.getKey(), rule.getValue().liftedBy())),
                        policy.masks().entrySet().stream()
                                .map(rule -> new Restriction(
                                        rule.getKey().withoutLast(),
                                        rule.getValue().liftedBy())))
                .flatMap(rules -> rules);
    }

    /** Whether a rule holds for a caller with these scopes. */
    static boolean applies(Optional<String> liftedBy, Set<String> scopes) {
        return liftedBy.filter(scopes::contains).isEmpty();
    }
}
