package dev.mcpwarehouse.jdbc.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.engine.ValueReader;
import dev.mcpwarehouse.jdbc.internal.connect.Watch;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.query.ResultColumn;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A forward-only cursor whose values are exact text. */
public final class Rows {
    private record Named(String name, String type) implements ResultColumn {}

    private static final Pattern ZERO = Pattern.compile("-?0(\\.0*)?");

    private final ResultSet source;
    private final Watch watch;
    private final Verdict.Admitted query;
    private final Engine engine;
    private final Warnings warnings;
    private final List<ResultColumn> columns = new ArrayList<>();
    private final List<ValueReader> readers = new ArrayList<>();

    /** The columns in which a value other than zero or NULL has been read. */
    private final BitSet filled = new BitSet();

    private final BitSet read = new BitSet();
    private long count;

    Rows(ResultSet source, Verdict.Admitted query, Engine engine, ZoneId zone, Watch watch, Warnings warnings)
            throws SQLException {
        this.query = query;
        this.engine = engine;
        this.warnings = warnings;
        this.source = source;
        this.watch = watch;

        ResultSetMetaData metadata = source.getMetaData();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            columns.add(new Named(
                    query.restore(requireNonNullElse(metadata.getColumnLabel(column), "")),
                    engine.typeName(source, column)));
            readers.add(engine.reader(metadata, column, zone));
        }
    }

    public List<ResultColumn> columns() {
        return List.copyOf(columns);
    }

    /** What whoever reads these rows should know of the query, a sentence each. No row can be read after this. */
    public List<String> notes() throws SQLException {
        List<String> warned =
                warnings == Warnings.WITHHELD ? List.of() : warnings.notes(engine.warnings(source), query);
        return Stream.concat(query.notes().stream().map(Cells::name), warned.stream())
                .toList();
    }

    public boolean next() throws SQLException {
        watch.check();
        boolean more = source.next();
        count += more ? 1 : 0;
        return more;
    }

    public Verdict.Admitted query() {
        return query;
    }

    /** How many rows have been met so far. */
    public long count() {
        return count;
    }

    /** Whether a column has been read, and held nothing but zero and NULL. */
    public boolean isZero(int index) {
        return read.get(index) && !filled.get(index);
    }

    /** The value at this index, counted from zero, of the current row. */
    public @Nullable String value(int index) throws SQLException {
        String value = readers.get(index).read(source, index + 1);
        if (!filled.get(index)) {
            read.set(index);
            filled.set(index, value != null && !ZERO.matcher(value).matches());
        }
        return value;
    }

    /** The values of the current row. */
    public List<@Nullable String> values() throws SQLException {
        List<@Nullable String> row = new ArrayList<>(readers.size());
        for (int i = 0; i < readers.size(); i++) {
            row.add(value(i));
        }
        return row;
    }
}
