package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.bind.Meanings;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.tree.Alias;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Mapper;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.TypeName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Gives every table, and each function and type of the database's own, its schema, and every CTE a name of our own, so that the engine has no name left to resolve differently from
 * us: H2, for one, prefers a stored table to a CTE of the same name.
 */
public final class Qualifier implements Mapper {
    private final References references;
    private final Meanings meanings;
    private final Map<Name, UnaryOperator<Node>> respellings;
    private final Names names;
    private final Dialect dialect;
    private final MadeUpNames madeUp;

    /** The aliases at which Redshift's paths start. It would take one for a schema if there were a schema of that name. */
    private final Map<String, Integer> pathStarts = new HashMap<>();

    private Qualifier(
            References references, Map<Name, UnaryOperator<Node>> respellings, Names names, MadeUpNames madeUp) {
        this.references = references;
        this.respellings = respellings;
        this.names = names;
        this.madeUp = madeUp;
        meanings = references.meanings();
        dialect = names.dialect();
    }

    public static Query qualify(
            Query query,
            References references,
            Map<Name, UnaryOperator<Node>> respellings,
            Names names,
            MadeUpNames madeUp) {
        Qualifier qualifier = new Qualifier(references, respellings, names, madeUp);
        if (names.dialect().has(Syntax.FROM_PATHS) && !names.dialect().has(Syntax.PATH_NAMES)) {
            query.walk(node -> {
                if (node instanceof From.Table path && qualifier.meanings.isPath(path)) {
                    qualifier.pathStarts.putIfAbsent(
                            qualifier.key(path.name().get(0)), qualifier.pathStarts.size() + 1);
                }
            });
        }
        return qualifier.one(query);
    }

    @Override
    public Node apply(Node node) {
        if (node instanceof From.Table table) {
            return table((From.Table) table.map(this));
        } else if (node instanceof Query.Cte cte) {
            return ((Query.Cte) cte.map(this)).named(cte(cte.name(), meanings.cte(cte.name())));
        } else if (node instanceof From.Computed function && dialect.has(Syntax.ATTRIBUTE_CALLS)) {
            return labelled((From.Computed) function.map(this));
        } else if (node instanceof Alias alias && alias.name() != null && !pathStarts.isEmpty()) {
            return new Alias(label(alias.name()), alias.columns(), alias.types());
        } else if (node instanceof Expr.Column column) {
            int qualifier = pathStarts.isEmpty() ? 0 : meanings.qualifier(column);
            return qualifier == 0 || !pathStarts.containsKey(key(column.parts().get(qualifier - 1)))
                    ? column
                    : new Expr.Column(relabelled(
                            column.parts().subList(qualifier - 1, column.parts().size())));
        }
        Name first = node instanceof Expr.Call call
                ? call.name().get(0)
                : node instanceof TypeName type ? type.name().get(0) : null;
        return respellings.getOrDefault(first, UnaryOperator.identity()).apply(node.map(this));
    }

    private From table(From.Table table) {
        List<Name> name = table.name();
        Name last = Name.last(name);
        Alias alias = table.alias() != null ? table.alias() : Alias.of(label(last));
        int cte = meanings.cte(name.get(0));
        Reference reference = references.of(table);
        if (!name.get(0).place().isKnown()) {
            return table;
        } else if (cte > 0) {
            return table.named(
                    Stream.concat(name.stream().limit(name.size() - 1L), Stream.of(cte(last, cte)))
                            .toList(),
                    alias);
        } else if (reference != null) {
            return table.named(
                    names.path(reference.shape().name(), name),
                    pathStarts.containsKey(key(last)) ? alias : table.alias());
        } else if (!meanings.isPath(table)) {
            throw new IllegalStateException("A table was not bound");
        } else if (!dialect.has(Syntax.PATH_NAMES)) {
            return table.named(relabelled(name), alias);
        }
        List<From.Option> options = table.options().toList();
        return new From.Computed(List.of(), Phrase.of(Expr.Call.of("UNNEST", new Expr.Column(name))), alias, options);
    }

    private Name cte(Name name, int number) {
        if (number == 0) {
            throw new IllegalStateException("A CTE was not bound");
        }
        return madeUp.replace(name.stored(dialect), "cte", number, name.place());
    }

    /** PostgreSQL calls {@code trim(x)} in FROM btrim, and {@code btrim.f} would then be a call of f that nothing has checked. */
    private From labelled(From.Computed function) {
        Alias alias = function.alias();
        if (function.calls().isEmpty() || (alias != null && alias.name() != null)) {
            return function;
        }
        Name label = Name.of(Name.last(function.calls().get(0)).stored(dialect), dialect);
        return new From.Computed(
                function.calls(),
                function.form(),
                alias == null ? Alias.of(label) : new Alias(label, alias.columns(), alias.types()),
                function.after());
    }

    private List<Name> relabelled(List<Name> parts) {
        return Stream.concat(Stream.of(label(parts.get(0))), parts.stream().skip(1))
                .toList();
    }

    private Name label(Name name) {
        Integer number = pathStarts.isEmpty() ? null : pathStarts.get(key(name));
        return number == null ? name : madeUp.replace(name.stored(dialect), "alias", number, name.place());
    }

    private String key(Name name) {
        return name.stored(dialect).toLowerCase(Locale.ROOT);
    }
}
