package dev.mcpwarehouse.jdbc.internal.answer;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.guard.verdict.Account;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.Caution;
import dev.mcpwarehouse.guard.verdict.Doubts;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.internal.catalog.Snapshots;
import dev.mcpwarehouse.jdbc.internal.run.BoundedResult;
import dev.mcpwarehouse.jdbc.internal.run.Door;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.internal.run.Rows;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.query.ResultColumn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a caller's query, and adds the notes that its rows deserve. */
public final class Answers {
    private static final Logger LOG = LoggerFactory.getLogger(Answers.class);

    /** What a reader made of the rows, and the notes that go with it. */
    public record Answer<T>(T value, List<String> notes) {}

    private final Door door;
    private final Snapshots snapshots;
    private final Limits limits;
    private final MissingValues missing;
    private final boolean givesCautions;

    public Answers(Door door, Snapshots snapshots, Limits limits, ColumnValues values, boolean givesCautions) {
        this.door = door;
        this.snapshots = snapshots;
        this.limits = limits;
        this.givesCautions = givesCautions;
        missing = new MissingValues(values);
    }

    /** A query's rows within the limits, and some notes after its own. */
    public BoundedResult query(
            String sql, @Nullable Map<String, List<Binding>> parameters, int rowsAsked, List<String> notes, Call call) {
        return query(sql, parameters, rowsAsked, limits.timeout(), notes, call);
    }

    /** The same with a timeout of its own. */
    public BoundedResult query(
            String sql,
            @Nullable Map<String, List<Binding>> parameters,
            int rowsAsked,
            Duration timeout,
            List<String> notes,
            Call call) {
        Request request = new Request(sql, parameters, Math.min(rowsAsked, limits.maxRows()), timeout, true);
        Answer<Function<List<String>, BoundedResult>> answer =
                read(request, call, rows -> BoundedResult.read(rows, rowsAsked, limits));
        BoundedResult result = answer.value.apply(
                Stream.concat(answer.notes.stream(), notes.stream()).toList());
        call.audit("rows", result.rows().size());
        return result;
    }

    /** Lookups wait until the query has given its connection back. */
    public <T> Answer<T> read(Request request, Call call, Door.Reader<T> reader) {
        record Read<T>(T value, List<String> notes, Rows rows) {}
        Read<T> read = door.read(request, call, rows -> new Read<>(reader.read(rows), rows.notes(), rows));
        List<Caution> cautions = List.of();
        try {
            cautions = givesCautions ? cautions(read.rows, call) : cautions;
        } catch (RuntimeException bug) {
            LOG.warn("A result goes without its cautions, which could not be worked out.", bug);
        }
        if (!cautions.isEmpty()) {
            call.audit(
                    "cautions",
                    cautions.stream()
                            .map(caution -> caution.kind().name().toLowerCase(Locale.ROOT))
                            .distinct()
                            .toList());
        }
        return new Answer<>(
                read.value,
                Stream.concat(read.notes.stream(), cautions.stream().map(caution -> Cells.name(caution.note())))
                        .toList());
    }

    private List<Caution> cautions(Rows rows, Call call) {
        Doubts doubts = rows.query().doubts();
        List<Caution> cautions = new ArrayList<>(doubts.cautions());
        boolean empty = rows.count() == 0;
        List<Integer> figures = empty ? List.of() : figuresIfAnyIsZero(rows);
        if (empty
                || (rows.count() == 1 && !figures.isEmpty() && figures.stream().allMatch(rows::isZero))) {
            cautions.addAll(doubts.ifEmpty());
        }
        List<Doubts.Constant> constants =
                empty || figures.stream().anyMatch(rows::isZero) ? doubts.constants() : List.of();
        if (!constants.isEmpty()) {
            snapshots
                    .latest()
                    .ifPresent(snapshot -> cautions.addAll(missing.lookUp(
                            constants, snapshot.view(call.caller()).catalog(), call)));
        }
        return cautions;
    }

    /** The result's columns of numbers that the query computes. A stored column that is zero is no sign of a mistake. */
    private static List<Integer> figuresIfAnyIsZero(Rows rows) {
        List<ResultColumn> columns = rows.columns();
        if (IntStream.range(0, columns.size()).noneMatch(rows::isZero)) {
            return List.of();
        }
        List<Account.Output> outputs = rows.query().account().outputs();
        return IntStream.range(0, Math.min(columns.size(), outputs.size()))
                .filter(i -> !outputs.get(i).isCopy()
                        && EnumSet.of(ValueKind.INTEGER, ValueKind.DECIMAL, ValueKind.FLOAT)
                                .contains(ValueKind.of(columns.get(i).type())))
                .boxed()
                .toList();
    }

    /** The cautions that need no query, as if the result were empty. */
    public List<Caution> foreseen(Verdict.Admitted query, Catalog catalog) {
        Doubts doubts = query.doubts();
        return givesCautions
                ? Stream.of(
                                doubts.cautions(),
                                MissingValues.amongDeclared(doubts.constants(), catalog),
                                doubts.ifEmpty())
                        .flatMap(List::stream)
                        .toList()
                : List.of();
    }
}
