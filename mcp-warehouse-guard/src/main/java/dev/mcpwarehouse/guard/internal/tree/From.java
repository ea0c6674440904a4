package dev.mcpwarehouse.guard.internal.tree;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An item of FROM. */
public sealed interface From extends Node {
    /**
     * A name: a table, a CTE, or in some dialects a path into a column.
     *
     * @param before the options between the name and the alias
     * @param after the options behind the alias
     */
    record Table(
            boolean only,
            List<Name> name,
            List<Option> before,
            @Nullable Alias alias,
            List<Option> after) implements From {
        public static Table of(List<Name> name, @Nullable Alias alias) {
            return new Table(false, name, List.of(), alias, List.of());
        }

        public Table named(List<Name> other, @Nullable Alias otherAlias) {
            return new Table(only, other, before, otherAlias, after);
        }

        /** The name by which the query knows it. */
        public Name label() {
            return alias == null || alias.name() == null ? Name.last(name) : alias.name();
        }

        public boolean has(Option.Kind kind) {
            return options().anyMatch(option -> option.kind() == kind);
        }

        /** The options on both sides of the alias. */
        public Stream<Option> options() {
            return Stream.concat(before.stream(), after.stream());
        }

        @Override
        public Node map(Mapper children) {
            return new Table(
                    only, children.all(name), children.all(before), children.maybe(alias), children.all(after));
        }
    }

    /** Something that follows an item of FROM, and changes how it is read. */
    record Option(Kind kind, Phrase form) implements Node {
        public enum Kind {
            SAMPLE,
            INDEX_HINT,
            PARTITION,
            TIME_TRAVEL,
            /** The label of an element's position: WITH OFFSET, or Redshift's AT. */
            POSITION,
            PIVOT,
            UNPIVOT,
            MATCH_RECOGNIZE
        }

        @Override
        public Node map(Mapper children) {
            return new Option(kind, children.one(form));
        }
    }

    record Derived(boolean lateral, Query query, @Nullable Alias alias) implements From {
        @Override
        public Node map(Mapper children) {
            return new Derived(lateral, children.one(query), children.maybe(alias));
        }
    }

    /**
     * Rows that are computed from values.
     *
     * @param calls the functions that give the rows, which stand in {@code form} too
     * @param form all that is written before the alias
     */
    record Computed(
            List<List<Name>> calls, Phrase form, @Nullable Alias alias, List<Option> after) implements From {
        @Override
        public Node map(Mapper children) {
            return new Computed(calls, children.one(form), children.maybe(alias), children.all(after));
        }
    }

    /** Databricks' {@code LATERAL VIEW f(x) label AS columns}. */
    record LateralView(Expr.Call call, Alias alias) implements From {
        @Override
        public Node map(Mapper children) {
            return new LateralView(children.one(call), children.one(alias));
        }
    }

    /** Items in brackets. */
    record Nested(List<From> items, @Nullable Alias alias) implements From {
        @Override
        public Node map(Mapper children) {
            return new Nested(children.all(items), children.maybe(alias));
        }
    }

    /** An item that is sampled, pivoted or matched. */
    record Reshaped(From input, Option option, @Nullable Alias alias) implements From {
        @Override
        public Node map(Mapper children) {
            return new Reshaped(children.one(input), children.one(option), children.maybe(alias));
        }
    }

    record Joined(From first, List<Join> joins) implements From {
        @Override
        public Node map(Mapper children) {
            return new Joined(children.one(first), children.all(joins));
        }
    }

    /**
     * One step of a join.
     *
     * @param conditions ON and USING. In {@code a JOIN b JOIN c ON x ON y}, the last step has both
     */
    record Join(Word type, From right, List<Clause> conditions) implements Node {
        public boolean is(String word) {
            return type.text().contains(word);
        }

        @Override
        public Node map(Mapper children) {
            return new Join(children.one(type), children.one(right), children.all(conditions));
        }
    }
}
