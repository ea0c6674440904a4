package dev.mcpwarehouse.guard.internal.views;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.bind.Binder;
import dev.mcpwarehouse.guard.internal.bind.BoundQuery;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.bind.TableLookup;
import dev.mcpwarehouse.guard.internal.check.Calls;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.parse.Parser;
import dev.mcpwarehouse.guard.internal.tree.Alias;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.verdict.Account;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the catalog's definitions, and fails closed: whatever cannot be read or bound may read anything. Thread-safe. */
public final class Definitions {
    private static final String FUNCTION = Definition.FUNCTION;

    /** Rows that are only grouped by a column tell no more of it than its hash would. */
    private static final Set<Account.Use> HARMLESS =
            Set.of(Account.Use.SHOWN, Account.Use.GROUPED, Account.Use.DISTINCT);

    private final boolean followsLineage;
    private final Models models;

    private final Names names;
    private final Calls calls;
    private final Dialect dialect;
    private final Ddl ddl;
    private final Map<String, Set<TableName>> relations = new HashMap<>();
    private final Map<String, Set<TableName>> functions = new HashMap<>();

    private final Map<TableName, Definition> bound = new HashMap<>();

    public Definitions(Names names, Calls calls, boolean followsLineage) {
        this.followsLineage = followsLineage;
        this.names = names;
        this.calls = calls;
        dialect = names.dialect();
        ddl = names.ddl();
        Stream.of(names.shapes().stream().map(TableShape::name), ddl.views().keySet().stream(), ddl.withheld().stream())
                .flatMap(each -> each)
                .forEach(name -> index(relations, name));
        ddl.functions().keySet().forEach(name -> index(functions, name));
        models = new Models(
                names,
                followsLineage ? ddl.models() : Map.of(),
                relations,
                (query, reads) -> calls(query, false, reads));
        models.unreadable().forEach(name -> index(relations, name));
    }

    /** How a stored table is filled, if it is a model. */
    public Optional<Definition> model(TableName table) {
        return ddl.views().containsKey(table) ? Optional.empty() : models.definition(table);
    }

    /** The tables that a model is declared to be made from. */
    public Set<TableName> parents(TableName table) {
        return models.parents(table);
    }

    private static void index(Map<String, Set<TableName>> index, TableName name) {
        index.computeIfAbsent(name.table().toLowerCase(Locale.ROOT), none -> new LinkedHashSet<>())
                .add(name);
    }

    /** Takes the name of a table, of a view, or of a function as {@link Definition#reads} gives it. */
    public Definition of(TableName name) {
        if (ddl.suspects().contains(name)) {
            return Definition.unknown(name + " may be a protected table under another name", false);
        }
        Optional<Definition> model = model(name);
        if (model.isPresent()) {
            return model.get();
        }
        TableShape shape = names.shape(name).orElse(null);
        Map<TableName, Set<String>> reported = shape == null ? Map.of() : shape.reads();
        String sql = ddl.views().get(name);
        List<Ddl.Routine> routines = name.table().endsWith(FUNCTION) && shape == null && sql == null
                ? ddl.functions()
                        .get(TableName.of(
                                name.catalog(),
                                name.schema(),
                                name.table().substring(0, name.table().length() - FUNCTION.length())))
                : null;
        try {
            return sql != null
                    ? withInlined(view(name, sql, shape, reported), name, sql)
                    : routines != null ? function(name, routines) : shape == null ? Definition.STORED : reported(shape);
        } catch (Refusal refusal) {
            return Definition.unknown("the definition of " + name + " cannot be bound: " + refusal.getMessage(), false);
        } catch (RuntimeException | StackOverflowError e) {
            return Definition.unknown("the guard failed on the definition of " + name + ": " + e, false);
        }
    }

    /** The database has an ephemeral model only as a CTE in its child's text, so the way through it and its tags is in the child's model. */
    private Definition withInlined(Definition view, TableName name, String sql) {
        Definition model = sql.toLowerCase(Locale.ROOT).contains(Models.INLINED)
                ? models.definition(name).orElse(null)
                : null;
        if (model == null || view.unknown() != null) {
            return view;
        }
        return model.unknown() != null
                ? Definition.unknown(model.unknown(), false)
                : new Definition(
                        column -> {
                            Field.Lineage own = view.columns().apply(column);
                            return new Field.Lineage(
                                    Stream.of(own, model.columns().apply(column))
                                            .flatMap(each -> each.sources().stream())
                                            .collect(toSet()),
                                    own.isCopy());
                        },
                        view.choice(),
                        view.opaque(),
                        view.reads(),
                        false,
                        null);
    }

    /** Where only the columns read are known, each is taken to come out under its own name, or else to choose the rows. */
    private Definition reported(TableShape shape) {
        if (shape.reads().isEmpty()) {
            return Definition.STORED;
        }
        Map<Boolean, Set<ColumnName>> read = columns(shape.reads())
                .collect(Collectors.partitioningBy(
                        source -> shape.columns().stream()
                                .anyMatch(own -> own.name().equalsIgnoreCase(source.column())),
                        toSet()));
        return new Definition(
                column -> new Field.Lineage(
                        requireNonNull(read.get(true)).stream()
                                .filter(source -> column.equals(Field.UNKNOWN)
                                        || source.column().equalsIgnoreCase(column))
                                .collect(toSet()),
                        true),
                requireNonNull(read.get(false)),
                requireNonNull(read.get(false)),
                shape.reads().keySet(),
                false,
                null);
    }

    private static Stream<ColumnName> columns(Map<TableName, Set<String>> reads) {
        return reads.entrySet().stream()
                .flatMap(read -> read.getValue().stream().map(column -> new ColumnName(read.getKey(), column)));
    }

    private Definition view(
            TableName name, String sql, @Nullable TableShape shape, Map<TableName, Set<String>> reported) {
        if (sql.isBlank()) {
            return Definition.unknown("the definition of " + name + " cannot be read", false);
        }
        Set<TableName> reads = new HashSet<>(reported.keySet());
        BoundQuery bound = bind(Parser.definition(sql, dialect), name, true, reads);
        List<Field> outputs = bound.outputs();
        Field.Lineage all = Field.lineage(outputs);
        Set<ColumnName> choice =
                new HashSet<>(Field.lineage(List.of(bound.choice())).sources());

        if (followsLineage) {
            Map<ColumnName, Set<Account.Use>> uses = bound.uses();
            choice.removeIf(column -> HARMLESS.containsAll(uses.getOrDefault(column, Set.of(Account.Use.FILTERED))));
        }
        // The engine's own record is a second opinion. A column that it has and the binder never met may do anything.
        Set<ColumnName> met = new HashSet<>(bound.meanings().mentioned());
        met.addAll(all.sources());
        Set<ColumnName> unmet = columns(reported)
                .filter(column -> !met.contains(column) && !met.contains(new ColumnName(column.table(), Field.UNKNOWN)))
                .collect(toSet());
        choice.addAll(unmet);

        // CREATE VIEW may rename the columns, and a table under a star may have been replaced, so position and name
        // both count.
        List<TableShape.Column> own = shape == null || ddl.withheld().contains(name) ? List.of() : shape.columns();
        boolean positional = !bound.hasUnknownOutputs() && own.size() == outputs.size();
        Map<String, Integer> positions = new HashMap<>();
        own.forEach(column -> positions.put(column.name(), positions.size()));
        return new Definition(
                column -> {
                    Integer position = positional ? positions.get(column) : null;
                    List<Field> named = bound.outputs(column, position != null);
                    if (position != null) {
                        return Field.lineage(Stream.concat(Stream.of(outputs.get(position)), named.stream())
                                .toList());
                    }
                    return named.isEmpty() || column.equals(Field.UNKNOWN) || !dialect.has(Syntax.NAMED_VIEW_COLUMNS)
                            ? all
                            : Field.lineage(named);
                },
                choice,
                unmet,
                reads,
                false,
                null);
    }

    /** Whatever a body reads counts as choosing the rows of whatever calls it. */
    private Definition function(TableName name, List<Ddl.Routine> routines) {
        Set<TableName> reads = new HashSet<>();
        Set<ColumnName> choice = new HashSet<>();
        for (Ddl.Routine routine : routines) {
            if (routine.body().isBlank()) {
                return Definition.unknown("the body of " + name + " is not SQL, or cannot be read", false);
            }
            List<Query.Item> parameters = routine.parameters().stream()
                    .map(parameter -> Query.Item.of(Word.of("NULL"), new Name(parameter, true, Place.NONE)))
                    .toList();
            Name label =
                    new Name(name.table().substring(0, name.table().length() - FUNCTION.length()), true, Place.NONE);
            Query body = new Query.Select(
                    List.of(),
                    List.of(Query.Item.of(new Expr.Subquery(Parser.definition(routine.body(), dialect)), null)),
                    List.of(new From.Derived(
                            false, new Query.Select(List.of(), parameters, List.of(), List.of()), Alias.of(label))),
                    List.of());
            choice.addAll(
                    Field.lineage(bind(body, name, false, reads).outputs()).sources());
        }
        return new Definition(column -> Definition.NOTHING, choice, choice, reads, false, null);
    }

    private BoundQuery bind(Query query, TableName owner, boolean isView, Set<TableName> reads) {
        BoundQuery bound = Binder.bind(query, dialect, new TableLookup() {
            @Override
            public List<Found> find(List<Name> name) {
                return tables(name, owner, isView && dialect.has(Syntax.OWN_SCHEMA_FIRST)).stream()
                        .map(Definitions.this::found)
                        .toList();
            }

            @Override
            public boolean isLeftToEngine() {
                return true;
            }
        });
        Refusal missing = bound.meanings().missingColumn();
        if (missing != null) {
            throw missing;
        }
        bound.meanings().tables().forEach(use -> reads.add(use.name()));
        calls(query, isView, reads);
        return bound;
    }

    private void calls(Query query, boolean isView, Set<TableName> reads) {
        query.walk(node -> {
            if (node instanceof Expr.Call call) {
                reads.addAll(called(call.name(), false, isView));
            } else if (node instanceof Expr.Operator operator) {
                calls.require(operator);
            } else if (node instanceof From.Computed computed) {
                computed.calls().forEach(name -> reads.addAll(called(name, true, isView)));
            }
        });
    }

    /** The functions of the database's users that a name may call. It is refused if it may call one that is not known. */
    private List<TableName> called(List<Name> name, boolean inFrom, boolean inView) {
        List<String> stored = names.withoutHome(Name.stored(name, dialect));
        Set<TableName> namesakes =
                functions.getOrDefault(stored.get(stored.size() - 1).toLowerCase(Locale.ROOT), Set.of());
        boolean chained = dialect.has(Syntax.CHAINED_CALLS);
        List<TableName> own = namesakes.stream()
                .filter(function -> chained || names.endsWith(function, stored))
                .toList();
        List<Name> builtIn = chained ? List.of(Name.last(name)) : name;
        boolean harmless = calls.isListed(Vocabulary.VIEW_FUNCTIONS, builtIn)
                || (calls.isListed(Vocabulary.FUNCTIONS, builtIn) && !(inFrom && calls.isMisplacedInFrom(builtIn)));
        if (calls.allowedByPolicy(name).isPresent()) {
            return List.of();
        } else if (own.isEmpty() && !harmless) {
            throw Refusal.of(RefusalCode.FUNCTION_NOT_ALLOWED, "it calls " + String.join(".", stored), "");
        }
        // Where the engine writes a view's text anew, a name without a schema is a built-in function's.
        return own.stream()
                .filter(function -> !harmless || !inView || !dialect.has(Syntax.NAMED_VIEW_COLUMNS) || name.size() > 1)
                .map(Definitions::amongTables)
                .toList();
    }

    /** A name without its schema depends on the session that made the view, so it may mean any table of that name. */
    private List<TableName> tables(List<Name> name, TableName owner, boolean ownSchemaFirst) {
        List<String> stored = names.withoutHome(Name.stored(name, dialect));
        List<TableName> namesakes =
                relations.getOrDefault(stored.get(stored.size() - 1).toLowerCase(Locale.ROOT), Set.of()).stream()
                        .filter(table -> !table.equals(owner) && names.endsWith(table, stored))
                        .toList();
        int missing = names.parts() - stored.size();
        if (missing <= 0 || namesakes.isEmpty()) {
            return namesakes;
        }
        List<String> near = Stream.concat(owner.parts().stream().limit(missing), stored.stream())
                .toList();
        List<TableName> beside = namesakes.stream()
                .filter(table -> names.same(table.parts(), near))
                .toList();
        if (!beside.isEmpty()) {
            return ownSchemaFirst ? beside : namesakes;
        }
        // Where names have a catalog, the role sees only its own tables, and the one that is meant may be beside the
        // view.
        return names.parts() == 3 && !near.equals(owner.parts())
                ? Stream.concat(namesakes.stream(), Stream.of(TableName.of(near.get(0), near.get(1), near.get(2))))
                        .toList()
                : namesakes;
    }

    private TableLookup.Found found(TableName table) {
        List<String> columns = names.shape(table).stream()
                .flatMap(shape -> shape.columns().stream())
                .map(TableShape.Column::name)
                .toList();
        return new TableLookup.Found(
                table,
                columns,
                !columns.isEmpty() && !ddl.withheld().contains(table),
                ddl.invisible().getOrDefault(table, Set.of()));
    }

    /** The tables that a view or an inheriting table shows data of, at any depth, with the columns read. Empty if it may read anything. */
    public synchronized Optional<Map<TableName, Set<String>>> reads(TableName start) {
        Map<TableName, Set<String>> reads = new HashMap<>();
        Set<TableName> seen = new HashSet<>(Set.of(start));
        for (Deque<TableName> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            TableName reader = open.pop();
            Definition own = bound.computeIfAbsent(reader, this::of);
            Definition definition = own.isStored() ? Definition.STORED : own;
            if (definition.unknown() != null) {
                return Optional.empty();
            }
            List<TableName> relatives = names.relatives(reader).stream()
                    .filter(relative -> !names.partitions(reader).contains(relative)
                            && !names.lineage(reader).contains(relative))
                    .toList();
            Stream.of(definition.reads(), relatives)
                    .flatMap(Collection::stream)
                    .forEach(table -> reads.putIfAbsent(table, new HashSet<>()));
            Stream.of(
                            definition.choice().stream(),
                            definition.columns().apply(Field.UNKNOWN).sources().stream(),
                            relatives.stream().map(relative -> new ColumnName(relative, Field.UNKNOWN)))
                    .flatMap(each -> each)
                    .forEach(column -> reads.computeIfAbsent(column.table(), none -> new HashSet<>())
                            .addAll(
                                    column.column().equals(Field.UNKNOWN)
                                            ? found(column.table()).columns()
                                            : List.of(column.column())));
            definition.reads().stream().filter(seen::add).forEach(open::push);
        }
        reads.keySet()
                .removeIf(table -> table.equals(start)
                        || (table.table().endsWith(FUNCTION)
                                && names.shape(table).isEmpty()));
        return Optional.of(reads);
    }

    /** The columns of its own table that a generated column is computed from, also through others. None for a plain column. */
    public Set<String> generatedFrom(ColumnName column) {
        Map<String, String> generated = ddl.generated().getOrDefault(column.table(), Map.of());
        Set<String> sources = new HashSet<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(column.column())); !open.isEmpty(); ) {
            String expression = generated.get(open.pop());
            if (expression != null) {
                sourcesOf(expression, column.table()).filter(sources::add).forEach(open::push);
            }
        }
        return sources;
    }

    /**
     * The tables that a generated column reads through a subquery or a function, at any depth. The engine holds such a function to be
     * immutable, so one that cannot be followed is taken to read only its arguments.
     */
    public Set<TableName> tablesBehind(ColumnName column) {
        Map<String, String> generated = ddl.generated().getOrDefault(column.table(), Map.of());
        Set<TableName> named = new HashSet<>();
        Stream.concat(Stream.of(column.column()), generatedFrom(column).stream())
                .flatMap(each -> Stream.ofNullable(generated.get(each)))
                .forEach(expression -> named.addAll(namedIn(expression, column.table())));
        Set<TableName> tables = new HashSet<>(named);
        named.forEach(each -> reads(each).ifPresent(reads -> tables.addAll(reads.keySet())));
        tables.removeIf(table -> table.table().endsWith(FUNCTION));
        return tables;
    }

    private Set<TableName> namedIn(String expression, TableName owner) {
        Set<TableName> named = new HashSet<>();
        try {
            Parser.definition(expression, dialect).walk(node -> {
                if (node instanceof From.Table table) {
                    named.addAll(tables(table.name(), owner, false));
                } else if (node instanceof Expr.Call call) {
                    functions
                            .getOrDefault(call.function(), Set.of())
                            .forEach(function -> named.add(amongTables(function)));
                }
            });
        } catch (Refusal unreadable) {
            // Such a column takes every mask of its own table.
        }
        return named;
    }

    private static TableName amongTables(TableName function) {
        return TableName.of(function.catalog(), function.schema(), function.table() + FUNCTION);
    }

    private Stream<String> sourcesOf(String expression, TableName table) {
        try {
            Query.Select select = (Query.Select) Parser.definition(expression, dialect);
            From from = From.Table.of(List.of(new Name(table.table(), true, Place.NONE)), null);
            BoundQuery bound = Binder.bind(
                    new Query.Select(List.of(), select.items(), List.of(from), List.of()),
                    dialect,
                    name -> List.of(found(table)));
            return bound.meanings().missingColumn() != null
                    ? Stream.of(Field.UNKNOWN)
                    : Field.lineage(bound.outputs()).sources().stream().map(ColumnName::column);
        } catch (RuntimeException | StackOverflowError unreadable) {
            return Stream.of(Field.UNKNOWN);
        }
    }
}
