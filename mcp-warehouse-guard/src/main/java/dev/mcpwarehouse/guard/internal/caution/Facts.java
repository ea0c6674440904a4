package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.bind.Meanings;
import dev.mcpwarehouse.guard.internal.print.Printer;
import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import dev.mcpwarehouse.guard.internal.rules.Exposure;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.TypeName;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys, joins and columns of a query's tables, without any that the caller may not know of. */
final class Facts {
    /** How far a value is followed through subqueries. */
    static final int DEEPEST = 40;

    private static final int LONGEST_SHOWN = 80;

    final Meanings meanings;
    final List<Reference> references;
    final Dialect dialect;
    private final IdentityHashMap<Query.Select, Boolean> folding = new IdentityHashMap<>(0);
    private final Function<TableName, Optional<Exposure>> exposures;
    private final Map<ColumnName, Optional<TableShape.Column>> columns = new HashMap<>();

    Facts(
            Meanings meanings,
            List<Reference> references,
            Function<TableName, Optional<Exposure>> exposures,
            Dialect dialect) {
        this.meanings = meanings;
        this.references = references;
        this.exposures = exposures;
        this.dialect = dialect;
    }

    /** The queries that have an aggregate over no window. */
    IdentityHashMap<Query.Select, Boolean> folding() {
        if (folding.isEmpty()) {
            meanings.aggregates().stream()
                    .filter(each -> !each.call().isWindowed())
                    .forEach(each -> folding.put(each.select(), true));
        }
        return folding;
    }

    Optional<Reference> table(TableName name) {
        return references.stream()
                .filter(each -> each.shape().name().equals(name))
                .findFirst();
    }

    /** A stored column, if the caller sees its true values. */
    Optional<TableShape.Column> unmasked(ColumnName name) {
        return columns.computeIfAbsent(
                name, same -> table(name.table()).flatMap(table -> table.unmasked(name.column())));
    }

    /** The stored column that an expression is, through any subqueries that pass it up unchanged. */
    @Nullable
    ColumnName stored(Node expression) {
        Field field = meanings.likelyField(expression);
        for (int depth = 0; field != null && field.stored() == null && depth < DEEPEST; depth++) {
            Expr value = field.value();
            field = value != null
                    ? meanings.likelyField(value)
                    : field.copied().size() == 1 ? field.copied().get(0) : null;
        }
        return field == null ? null : field.stored();
    }

    List<List<String>> keys(Reference table) {
        List<List<String>> keys = new ArrayList<>(table.shape().uniqueKeys());
        keys.add(table.shape().primaryKey());
        keys.removeIf(key -> key.isEmpty() || !keepsEquality(table.exposure(), key));
        return keys;
    }

    List<TableShape.Join> joins(Reference table) {
        return table.shape().joins().stream()
                .filter(join -> keepsEquality(table.exposure(), join.columns())
                        && exposures
                                .apply(join.target())
                                .filter(target -> keepsEquality(target, join.targetColumns()))
                                .isPresent())
                .toList();
    }

    private static boolean keepsEquality(Exposure exposure, List<String> columns) {
        return columns.stream().allMatch(column -> exposure.mask(column).orElse(Mask.Kind.HASH) == Mask.Kind.HASH);
    }

    /** A part of the query as a note quotes it. */
    String show(Node node) {
        String text = Printer.print(node, dialect, Printer.Reader.JDBC).text();
        return text.length() <= LONGEST_SHOWN
                ? text
                : text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, LONGEST_SHOWN - 3))) + "...";
    }

    /** The value of a string that has no prefix and no escape. */
    static Optional<String> text(Node node) {
        return node instanceof Expr value
                        && value.unbracketed() instanceof Expr.Literal literal
                        && literal.text().startsWith("'")
                        && literal.text().indexOf('\\') < 0
                ? Optional.of(
                        literal.text().substring(1, literal.text().length() - 1).replace("''", "'"))
                : Optional.empty();
    }

    /** The first word of a type, in lower case. */
    static String word(TypeName type) {
        return Name.asciiLower(Name.last(type.name()).text());
    }
}
