package dev.mcpwarehouse.guard.internal.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that gives rows. */
public sealed interface Query extends Node {
    /** Returns what stands inside any brackets, WITH, order and limit. */
    default Query core() {
        return this instanceof Statement statement
                ? statement.body().core()
                : this instanceof Bracketed brackets ? brackets.query().core() : this;
    }

    /**
     * A body with a WITH before it, or an order or a limit behind it.
     *
     * @param tail the clauses from ORDER BY on, in the caller's order
     */
    record Statement(boolean recursive, List<Cte> ctes, Query body, List<Clause> tail) implements Query {
        /** Returns a query as a statement, which it may be already. */
        public static Statement of(Query query) {
            return query instanceof Statement statement ? statement : new Statement(false, List.of(), query, List.of());
        }

        public Statement with(Query otherBody, List<Clause> otherTail) {
            return new Statement(recursive, ctes, otherBody, otherTail);
        }

        @Override
        public Node map(Mapper children) {
            return new Statement(recursive, children.all(ctes), children.one(body), children.all(tail));
        }
    }

    /**
     * One query of a WITH.
     *
     * @param key DuckDB's USING KEY
     * @param as AS, with MATERIALIZED if it is there
     * @param search PostgreSQL's SEARCH and CYCLE, whose labels are further columns
     */
    record Cte(Name name, List<Name> columns, Phrase key, Word as, Query query, Phrase search) implements Node {
        public Cte named(Name other) {
            return new Cte(other, columns, key, as, query, search);
        }

        @Override
        public Node map(Mapper children) {
            return new Cte(
                    children.one(name),
                    children.all(columns),
                    children.one(key),
                    children.one(as),
                    children.one(query),
                    children.one(search));
        }
    }

    /**
     * One SELECT.
     *
     * @param options DISTINCT, TOP and whatever else stands before the items
     * @param clauses those from WHERE to QUALIFY, in the caller's order
     */
    record Select(List<Clause> options, List<Item> items, List<From> from, List<Clause> clauses) implements Query {
        public static Select star(List<From> from) {
            return new Select(List.of(), List.of(Item.of(Expr.Star.ALL, null)), from, List.of());
        }

        public Select withClauses(List<Clause> others) {
            return new Select(options, items, from, others);
        }

        @Override
        public Node map(Mapper children) {
            return new Select(children.all(options), children.all(items), children.all(from), children.all(clauses));
        }
    }

    /**
     * A value and its alias.
     *
     * @param aliases one or none, but for Databricks' generators, which take several
     */
    record Item(Expr value, List<Name> aliases, Place place) implements Node {
        public static Item of(Expr value, @Nullable Name alias) {
            return new Item(value, alias == null ? List.of() : List.of(alias), Place.NONE);
        }

        @Override
        public Node map(Mapper children) {
            return new Item(children.one(value), children.all(aliases), place);
        }
    }

    /** Queries with UNION, INTERSECT or EXCEPT between them. It is flat, whichever of them binds first. */
    record SetOperation(List<Query> operands, List<Phrase> operators) implements Query {
        @Override
        public Node map(Mapper children) {
            return new SetOperation(children.all(operands), children.all(operators));
        }
    }

    /** VALUES. Only Databricks gives it an alias here. */
    record Values(List<Expr> rows, @Nullable Alias alias) implements Query {
        @Override
        public Node map(Mapper children) {
            return new Values(children.all(rows), children.maybe(alias));
        }
    }

    record Bracketed(Query query) implements Query {
        @Override
        public Node map(Mapper children) {
            return new Bracketed(children.one(query));
        }
    }

    /** DuckDB's PIVOT and UNPIVOT statements. */
    record Pivot(Word keyword, From source, List<Clause> clauses) implements Query {
        @Override
        public Node map(Mapper children) {
            return new Pivot(children.one(keyword), children.one(source), children.all(clauses));
        }
    }

    /** A bare FROM, which is a query where pipes are. */
    record Scan(List<From> from) implements Query {
        @Override
        public Node map(Mapper children) {
            return new Scan(children.all(from));
        }
    }

    /** A query and the steps that follow it, each after {@code |>}. */
    record Pipe(Query source, List<Node> steps) implements Query {
        @Override
        public Node map(Mapper children) {
            return new Pipe(children.one(source), children.all(steps));
        }
    }
}
