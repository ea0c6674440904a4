package dev.mcpwarehouse.guard.internal.tree;

import dev.mcpwarehouse.guard.verdict.Binding;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that has a value. */
public sealed interface Expr extends Node
        permits Word,
                Phrase,
                Expr.Column,
                Expr.Ordinal,
                Expr.Star,
                Expr.Literal,
                Expr.Parameter,
                Expr.Bound,
                Expr.Group,
                Expr.Subquery,
                Expr.Chain,
                Expr.Prefix,
                Expr.Postfix,
                Expr.Between,
                Expr.Case,
                Expr.Cast,
                Expr.Member,
                Expr.Call,
                Expr.Lambda,
                Expr.Operator {

    /** Returns what stands inside any number of round brackets. */
    default Node unbracketed() {
        Node inner = this;
        while (inner instanceof Group group
                && group.bracket() == '('
                && group.items().size() == 1) {
            inner = group.items().get(0);
        }
        return inner;
    }

    /** Returns the conditions that must all hold for this one to. */
    default Stream<Node> conjuncts() {
        return unbracketed() instanceof Chain all && all.rank() == Rank.AND
                ? all.operands().stream().flatMap(Expr::conjuncts)
                : Stream.of(unbracketed());
    }

    /** A dotted name. The binder tells which parts are a schema, a table, a column and its fields. */
    record Column(List<Name> parts) implements Expr {
        public static Column of(Name... parts) {
            return new Column(List.of(parts));
        }

        @Override
        public Node map(Mapper children) {
            return new Column(children.all(parts));
        }
    }

    /** A column by its number: {@code #2}, {@code $2} or {@code t.$2}. */
    record Ordinal(List<Name> qualifier, char sign, int number) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Ordinal(children.all(qualifier), sign, number);
        }
    }

    /**
     * {@code *}, or all of a table or a value.
     *
     * @param modifiers EXCLUDE, REPLACE, RENAME and their like, each with a {@link Group} of columns or {@link Query.Item items}
     */
    record Star(@Nullable Expr of, List<Clause> modifiers) implements Expr {
        public static final Star ALL = new Star(null, List.of());

        @Override
        public Node map(Mapper children) {
            return new Star(children.maybe(of), children.all(modifiers));
        }
    }

    /** A number or a string, in the lexer's spelling. */
    record Literal(boolean isString, String text, Place place) implements Expr {
        public static Literal of(long number) {
            return new Literal(false, Long.toString(number), Place.NONE);
        }

        /** Takes text that needs no escape. */
        public static Literal of(String text) {
            return new Literal(true, "'" + text + "'", Place.NONE);
        }

        /** Returns the value of a whole number of up to 18 digits, or else -1. */
        public long count() {
            return text.length() <= 18 && text.chars().allMatch(c -> c >= '0' && c <= '9') ? Long.parseLong(text) : -1;
        }

        @Override
        public Node map(Mapper children) {
            return this;
        }
    }

    /** {@code :name}, in SQL that an operator wrote. */
    record Parameter(String name, Place place) implements Expr {
        @Override
        public Node map(Mapper children) {
            return this;
        }
    }

    /** The {@code ?} of a value that travels beside the text. */
    record Bound(Binding value) implements Expr {
        @Override
        public Node map(Mapper children) {
            return this;
        }
    }

    /** A list in brackets of any kind, or in none if the bracket is a space. One expression in round brackets is a group too. */
    record Group(char bracket, List<Node> items) implements Expr {
        public static Group round(List<? extends Node> items) {
            return new Group('(', List.copyOf(items));
        }

        public static Group round(Node item) {
            return new Group('(', List.of(item));
        }

        @Override
        public Node map(Mapper children) {
            return new Group(bracket, children.all(items));
        }
    }

    /** A query in brackets. */
    record Subquery(Query query) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Subquery(children.one(query));
        }
    }

    /** Operands with operators of one rank between them. It is flat, so ten thousand ORs are no deeper than one. */
    record Chain(Rank rank, List<Expr> operands, List<Expr> operators) implements Expr {
        public static Chain of(Rank rank, String operator, List<Expr> operands) {
            return new Chain(rank, operands, Collections.nCopies(operands.size() - 1, Word.of(operator)));
        }

        /** Returns the operator of a chain of two operands, or else "". */
        public String operator() {
            return operators.size() == 1 && operators.get(0) instanceof Word word ? word.text() : "";
        }

        @Override
        public Node map(Mapper children) {
            return new Chain(rank, children.all(operands), children.all(operators));
        }
    }

    /** How tightly an operator binds, loosest first. */
    enum Rank {
        OR,
        XOR,
        AND,
        NOT,
        COMPARISON,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        ZONE,
        SIGN;

        public Rank tighter() {
            return ALL.get(ALL.indexOf(this) + 1);
        }

        private static final List<Rank> ALL = List.of(values());
    }

    /** PostgreSQL's {@code OPERATOR(schema.+)}. */
    record Operator(Name schema, Word symbol) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Operator(children.one(schema), children.one(symbol));
        }
    }

    /** A sign, NOT, EXISTS, ANY or their like, and its operand. */
    record Prefix(Word operator, Expr operand) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Prefix(children.one(operator), children.one(operand));
        }
    }

    /** An operand, and IS NULL, DESC or their like. */
    record Postfix(Expr operand, Word operator) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Postfix(children.one(operand), children.one(operator));
        }
    }

    record Between(Expr operand, Word operator, Expr low, Expr high) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Between(children.one(operand), children.one(operator), children.one(low), children.one(high));
        }
    }

    record Case(
            @Nullable Expr operand,
            List<Expr> whens,
            List<Expr> thens,
            @Nullable Expr otherwise) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Case(
                    children.maybe(operand), children.all(whens), children.all(thens), children.maybe(otherwise));
        }
    }

    /**
     * {@code CAST(x AS type)}, {@code x::type} or {@code type 'x'}.
     *
     * @param spelling the name of the call, {@code ::}, or empty for a typed literal
     * @param options what follows the type in the call, such as a format
     */
    record Cast(Word spelling, Expr operand, TypeName type, Phrase options) implements Expr {
        public static Cast of(Expr operand, TypeName type) {
            return new Cast(Word.of("CAST"), operand, type, Phrase.EMPTY);
        }

        @Override
        public Node map(Mapper children) {
            return new Cast(children.one(spelling), children.one(operand), children.one(type), children.one(options));
        }
    }

    /** A field of a value that is no dotted name: {@code (address).city}. */
    record Member(Expr of, Name name) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Member(children.one(of), children.one(name));
        }
    }

    /**
     * A call of a function.
     *
     * @param receiver the first argument, where it is written before the name: {@code ('a').upper()}
     * @param quantifier DISTINCT or ALL
     * @param options what follows the arguments inside the brackets
     * @param suffixes what follows the brackets: WITHIN GROUP, FILTER, OVER and their like
     */
    record Call(
            @Nullable Expr receiver,
            List<Name> name,
            @Nullable Word quantifier,
            List<Expr> arguments,
            List<Node> options,
            List<Node> suffixes)
            implements Expr {
        public static Call of(String function, Expr... arguments) {
            return new Call(
                    null,
                    List.of(new Name(function, false, Place.NONE)),
                    null,
                    List.of(arguments),
                    List.of(),
                    List.of());
        }

        public Call named(@Nullable Expr otherReceiver, List<Name> other) {
            return new Call(otherReceiver, other, quantifier, arguments, options, suffixes);
        }

        /** Whether OVER follows it. */
        public boolean isWindowed() {
            return suffixes.size() > 1 && suffixes.get(suffixes.size() - 2) instanceof Word word && word.is("OVER");
        }

        /** The last part of the name, in lower case. */
        public String function() {
            return Name.asciiLower(Name.last(name).text());
        }

        @Override
        public Node map(Mapper children) {
            return new Call(
                    children.maybe(receiver),
                    children.all(name),
                    children.maybe(quantifier),
                    children.all(arguments),
                    children.all(options),
                    children.all(suffixes));
        }
    }

    /**
     * A form in which some names are its own variables: {@code x -> x + 1}, or DuckDB's {@code [x + 1 FOR x IN list]}.
     *
     * @param form all that is written, the variables included
     * @param mayBeColumns whether the engine may read a variable as a column, as where {@code ->} is a JSON operator too
     */
    record Lambda(List<Name> variables, Phrase form, boolean mayBeColumns) implements Expr {
        @Override
        public Node map(Mapper children) {
            return new Lambda(children.all(variables), children.one(form), mayBeColumns);
        }
    }
}
