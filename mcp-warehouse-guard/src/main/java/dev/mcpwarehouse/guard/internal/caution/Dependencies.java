package dev.mcpwarehouse.guard.internal.caution;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Which values and rows fix which others: a row its columns, a key its row, and each side of an equality the other. */
final class Dependencies {
    /** Ends a search that has cost too much. */
    static final class Exhausted extends RuntimeException {
        private Exhausted() {
            super(null, null, false, false);
        }
    }

    /** The work that all searches in one query may do, since CTEs that read CTEs twice unfold without bound. */
    static final class Budget {
        private int left = 500_000;

        private int depth;

        /** Aliases can name each other in a chain of any length. */
        void enter() {
            spend(++depth > 3 * Facts.DEEPEST ? Integer.MAX_VALUE / 2 : 0);
        }

        void leave() {
            depth--;
        }

        void spend(int steps) {
            left -= steps;
            if (left < 0) {
                throw new Exhausted();
            }
        }
    }

    private record Rule(Collection<?> given, Object follows) {}

    record Equality(Value one, Value other) {}

    final Budget budget;
    final List<Equality> equalities = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();

    Dependencies(Budget budget) {
        this.budget = budget;
    }

    void add(Collection<?> given, Object follows) {
        budget.spend(1 + given.size());
        rules.add(new Rule(given, follows));
    }

    void same(Value one, Value other) {
        add(List.of(one), other);
        add(List.of(other), one);
    }

    /** Adds to a set of sources and values all that they fix. */
    void close(Set<Object> fixed) {
        for (boolean grew = true; grew; ) {
            budget.spend(rules.size());
            grew = false;
            for (Rule rule : rules) {
                if (!fixed.contains(rule.follows) && rule.given.stream().allMatch(each -> holds(fixed, each))) {
                    grew = fixed.add(rule.follows);
                }
            }
        }
    }

    static boolean holds(Set<Object> fixed, Object wanted) {
        return fixed.contains(wanted) || (wanted instanceof Value value && fixed.contains(value.source));
    }
}
