package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.print.Printer;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes conditions that cannot fail on any row: an unmasked column against a constant or a column of its own kind.
 * The kinds must agree, because some engines answer {@code email = 1} by converting every address, and quote the first.
 */
final class Comparisons {
    private static final Set<String> OPERATORS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=");
    private static final Pattern SCALE = Pattern.compile(".*,\\s*(\\d{1,2})\\)");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}(\\.\\d{1,9})?");
    private static final Pattern NOW =
            Pattern.compile("(?i)current_date(\\(\\))?|current_timestamp(\\(\\))?|now\\(\\)");
    private static final Pattern SMALL_INTERVAL = Pattern.compile(
            "INTERVAL '?\\d{1,3}( (year|month|week|day|hour|minute)s?)?'?( (YEAR|MONTH|DAY|HOUR|MINUTE))?");

    private final References references;
    private final Map<String, List<Binding>> parameters;
    private final Dialect dialect;

    Comparisons(References references, Map<String, List<Binding>> parameters, Dialect dialect) {
        this.references = references;
        this.parameters = parameters;
        this.dialect = dialect;
    }

    /** Comparisons, null tests and brackets, joined by AND, OR and NOT. */
    boolean cannotFail(Node condition) {
        if (condition instanceof Expr.Chain chain && (chain.rank() == Expr.Rank.AND || chain.rank() == Expr.Rank.OR)) {
            return chain.operands().stream().allMatch(this::cannotFail)
                    && !chain.operators().contains(Word.of("||"));
        } else if (condition instanceof Expr.Prefix not && not.operator().is("NOT")) {
            return cannotFail(not.operand());
        } else if (condition instanceof Expr.Group group) {
            return group.bracket() == '('
                    && group.items().size() == 1
                    && cannotFail(group.items().get(0));
        } else if (condition instanceof Expr.Postfix test) {
            return (test.operator().is("IS NULL") || test.operator().is("IS NOT NULL"))
                    && column(test.operand()).isPresent();
        } else if (condition instanceof Expr.Chain chain
                && OPERATORS.contains(chain.operator())
                && chain.operands().get(1) instanceof Expr.Column right) {
            return column(chain.operands().get(0))
                    .flatMap(left -> column(right).filter(other -> agree(left, other)))
                    .isPresent();
        }
        return comparedWithConstants(condition) != null;
    }

    /** A name that several tables have is safe when it would be so in each of them. */
    private Optional<TableShape.Column> column(Node expression) {
        return common(references.plain(expression).stream()
                .map(References.Plain::column)
                .toList());
    }

    static Optional<TableShape.Column> common(List<TableShape.Column> columns) {
        return columns.stream()
                .findFirst()
                .filter(first -> columns.stream().allMatch(other -> other.equals(first) || agree(first, other)));
    }

    private static boolean agree(TableShape.Column one, TableShape.Column other) {
        ValueKind kind = ValueKind.of(one.typeName());
        return kind != ValueKind.OTHER
                && (one.typeName().equals(other.typeName())
                        || ((kind == ValueKind.INTEGER || kind == ValueKind.TEXT)
                                && kind == ValueKind.of(other.typeName())));
    }

    /** Returns the column of {@code column = c}, {@code IN (c, c)}, {@code BETWEEN c AND c} or {@code LIKE c}. None holds for NULL. */
    @Nullable
    Expr comparedWithConstants(Node condition) {
        Expr subject;
        List<? extends Node> constants;
        String operator;
        if (condition instanceof Expr.Between between) {
            subject = between.operand();
            constants = List.of(between.low(), between.high());
            operator = "=";
        } else if (condition instanceof Expr.Chain chain && chain.rank() == Expr.Rank.COMPARISON) {
            subject = chain.operands().get(0);
            Expr right = chain.operands().get(1);
            operator = chain.operator().startsWith("NOT ") ? chain.operator().substring(4) : chain.operator();
            boolean list = operator.equals("IN")
                    && right instanceof Expr.Group group
                    && group.bracket() == '('
                    && !group.items().isEmpty();
            constants = list ? ((Expr.Group) right).items() : List.of(right);
            operator = list ? "=" : operator;
        } else {
            return null;
        }
        TableShape.Column column = column(subject).orElse(null);
        if (column == null) {
            return null;
        }
        ValueKind kind = ValueKind.of(column.typeName());
        if (operator.equals("LIKE")) {
            // PostgreSQL objects to a final backslash only once a row has matched up to it.
            return kind == ValueKind.TEXT
                            && isText(constants.get(0), kind)
                            && !((Expr.Literal) constants.get(0)).text().contains("\\")
                    ? subject
                    : null;
        }
        return OPERATORS.contains(operator)
                        && constants.stream().allMatch(constant -> isConstant(constant, kind, column.typeName()))
                ? subject
                : null;
    }

    private boolean isConstant(Node value, ValueKind kind, String typeName) {
        if (value instanceof Expr.Parameter parameter) {
            List<Binding> values = parameters.getOrDefault(parameter.name(), List.of());
            return !values.isEmpty() && values.stream().allMatch(each -> fits(each, kind));
        }
        return switch (kind) {
            case INTEGER, DECIMAL, FLOAT ->
                isNumber(
                        value instanceof Expr.Prefix sign && sign.operator().is("-") ? sign.operand() : value,
                        kind,
                        typeName);
            case TEXT, UUID -> isText(value, kind);
            case BOOLEAN -> value instanceof Word word && (word.is("TRUE") || word.is("FALSE"));
            case DATE, TIMESTAMP -> isText(value, kind) || isTime(value);
            case OTHER -> false;
        };
    }

    private static boolean fits(Binding value, ValueKind column) {
        return switch (value.kind()) {
            case INTEGER ->
                value.value().length() <= 18
                        && (column == ValueKind.INTEGER || column == ValueKind.DECIMAL || column == ValueKind.FLOAT);
            case DATE, TIMESTAMP -> column == value.kind() || column == ValueKind.TIMESTAMP;
            case TEXT, UUID, BOOLEAN -> column == value.kind();
            default -> false;
        };
    }

    /** A constant with more decimals than the column would have the column widened, which can overflow. */
    private static boolean isNumber(Node value, ValueKind kind, String typeName) {
        if (!(value instanceof Expr.Literal number)
                || !NUMBER.matcher(number.text()).matches()) {
            return false;
        }
        Matcher scale = SCALE.matcher(typeName);
        int decimals = new BigDecimal(number.text()).scale();
        return decimals == 0
                || kind == ValueKind.FLOAT
                || (scale.matches() && decimals <= Integer.parseInt(scale.group(1)));
    }

    /** {@code DATE '...'}, {@code '...'::date}, or now, perhaps shifted by a small interval. */
    private boolean isTime(Node value) {
        if (value instanceof Expr.Cast cast) {
            String type = Name.asciiLower(Printer.text(cast.type(), dialect));
            return (type.equals("date") || type.equals("timestamp"))
                    && cast.options().parts().isEmpty()
                    && isText(cast.operand(), ValueKind.of(type));
        } else if (value instanceof Expr.Chain sum
                && sum.rank() == Expr.Rank.SUM
                && sum.operands().size() == 2) {
            return matches(NOW, sum.operands().get(0))
                    && matches(SMALL_INTERVAL, sum.operands().get(1));
        }
        return matches(NOW, value);
    }

    private boolean matches(Pattern form, Node value) {
        return !(value instanceof Expr.Subquery)
                && form.matcher(Printer.text(value, dialect)).matches();
    }

    private static boolean isText(Node value, ValueKind kind) {
        return value instanceof Expr.Literal literal
                && literal.text().startsWith("'")
                && kind.accepts(literal.text().substring(1, literal.text().length() - 1));
    }
}
