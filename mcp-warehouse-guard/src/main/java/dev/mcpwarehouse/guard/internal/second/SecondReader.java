package dev.mcpwarehouse.guard.internal.second;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.print.Printer;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Query;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.feature.FeatureConfiguration;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/**
 * Has JSqlParser read what is about to run. It shares no code with our parser, so the two are unlikely to share a mistake. It
 * has a veto and nothing more: where it cannot read the text, our verdict stands. Thread-safe.
 */
public final class SecondReader {
    /** Past these, JSqlParser needs seconds, or more stack than a caller's thread may have. */
    private static final int LONGEST = 100_000;

    private static final int DEEPEST = 24;
    private static final int LONGEST_REMEMBERED = 4_000;

    /** JSqlParser's own visitors miss a third of the places where a table can stand, so every field is walked. */
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = Stream.<Class<?>>iterate(type, SecondReader::isNode, Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive())
                    .toList();
            fields.forEach(field -> field.setAccessible(true));
            return fields;
        }
    };

    private final Recent<String, Reading> readings = new Recent<>();

    /** What was found in a text. One that could not be read has no tables, and counts as a query. */
    record Reading(boolean isQuery, Set<String> tables) {
        static final Reading NONE = new Reading(true, Set.of());
    }

    /** Refuses a tree in whose text the second reader finds something else than a query of the tree's tables. */
    public void check(Query tree, Dialect dialect) {
        String text = Printer.print(tree, dialect, Printer.Reader.BLANKED).text();
        Reading reading = readings.get(text);
        if (reading == null) {
            reading = read(text);
            if (text.length() <= LONGEST_REMEMBERED) {
                readings.put(text, reading);
            }
        }
        Set<String> unseen = new HashSet<>(reading.tables());
        tree.walk(node -> {
            if (node instanceof From.Table table) {
                unseen.remove(plain(Name.sql(table.name(), dialect)));
            } else if (node instanceof From.Computed computed
                    && computed.calls().isEmpty()) {
                // It takes these keywords for tables.
                unseen.removeAll(Set.of("dual", "unpivot"));
            }
        });
        if (!reading.isQuery() || !unseen.isEmpty()) {
            throw Refusal.fault(new IllegalStateException("The second reader found "
                    + (reading.isQuery() ? "the tables " + unseen : "no query") + " in: " + Refusal.excerpt(text)));
        }
    }

    static Reading read(String text) {
        if (text.length() > LONGEST || depth(text) > DEEPEST) {
            return Reading.NONE;
        }
        try {
            CCJSqlParser parser = new BoundedParser(text);
            Statement statement = parser.SingleStatement();
            // It ends a statement in silence at two blank lines.
            return statement != null && parser.getToken(1).kind == CCJSqlParserConstants.EOF
                    ? walk(statement)
                    : Reading.NONE;
        } catch (ParseException | RuntimeException | StackOverflowError unreadable) {
            return Reading.NONE;
        }
    }

    private static int depth(String text) {
        int depth = 0;
        int deepest = 0;
        for (int i = 0; i < text.length(); i++) {
            depth += text.charAt(i) == '(' || text.startsWith("CASE ", i)
                    ? 1
                    : text.charAt(i) == ')' || text.startsWith(" END", i) ? -1 : 0;
            deepest = Math.max(deepest, depth);
        }
        return deepest;
    }

    private static Reading walk(Statement statement) {
        boolean isQuery = true;
        Set<String> tables = new HashSet<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Object> open = new ArrayDeque<>(List.of(statement)); !open.isEmpty(); ) {
            Object node = open.pop();
            isQuery &= !(node instanceof Statement) || node instanceof Select;
            if (node instanceof Table table) {
                tables.add(plain(table.getFullyQualifiedName()));
            }
            // The table of a column is only its qualifier.
            boolean qualifies = node instanceof Column || node instanceof AllTableColumns;
            children(node)
                    .filter(child -> !(qualifies && child instanceof Table) && seen.add(child))
                    .forEach(open::push);
        }
        return new Reading(isQuery, tables);
    }

    private static Stream<?> children(Object node) {
        Stream<?> items = node instanceof Collection<?> list
                ? list.stream()
                : node instanceof Map<?, ?> map
                        ? map.entrySet().stream()
                        : node instanceof Map.Entry<?, ?> entry
                                ? Stream.of(entry.getKey(), entry.getValue())
                                : Stream.empty();
        return Stream.concat(items, FIELDS.get(node.getClass()).stream().map(field -> value(field, node)))
                .filter(child -> child != null && !(child instanceof String) && !(child instanceof Enum));
    }

    private static @Nullable Object value(Field field, Object node) {
        try {
            return field.get(node);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }

    /** The classes of its parser package are the parse's own bookkeeping. */
    private static boolean isNode(Class<?> type) {
        String parser = CCJSqlParser.class.getPackageName();
        return type.getName().startsWith(parser.substring(0, parser.lastIndexOf('.')))
                && !type.getPackageName().equals(parser);
    }

    private static String plain(String name) {
        return name.replace("\"", "").replace("`", "").toLowerCase(Locale.ROOT);
    }

    /** The grammar backtracks, and some nestings cost it exponential time. It consults its configuration as it goes, which is where the work is counted. */
    private static final class BoundedParser extends CCJSqlParser {
        private final long budget;
        private long steps;

        BoundedParser(String text) {
            super(new StringProvider(text));
            budget = 20_000 + 15L * text.length();
        }

        @Override
        public FeatureConfiguration getConfiguration() {
            if (budget > 0 && ++steps > budget) {
                throw new IllegalStateException("Too many steps");
            }
            return super.getConfiguration();
        }
    }
}
