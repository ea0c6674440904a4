package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.engine.Failure;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Words a refusal or a database's error for the model, in terms of the text that it wrote. */
final class Explanations {
    private static final Logger LOG = LoggerFactory.getLogger(Explanations.class);
    private static final int LONGEST_MESSAGE = 1000;

    private Explanations() {}

    static CallException refusal(Verdict.Refused refused, Supplier<View> view) {
        if (refused.code() == RefusalCode.UNKNOWN_COLUMN) {
            // Programs know a missing column by this code, whether the guard or the database finds it.
            return new CallException(QueryErrors.SQL_ERROR, refused.message());
        }
        return refused.unknownTable()
                .map(typed -> view.get().unknownTable(typed))
                .orElseGet(() -> new CallException(ErrorCode.of(refused.code().name()), refused.message()));
    }

    static CallException failure(Failure failure, Verdict.Admitted admitted, View view) {
        if (failure.kind() == Failure.Kind.TOO_LARGE) {
            return new CallException(
                    QueryErrors.QUERY_TOO_LARGE,
                    "The rows are too large to fetch. Lower row_limit, select"
                            + " fewer columns, or shorten long values with substring().");
        }
        if (failure.kind() == Failure.Kind.TOO_EXPENSIVE) {
            return new CallException(
                    QueryErrors.TOO_EXPENSIVE,
                    "The query would scan more than the limit. Select fewer columns, or filter on the partitioning date.");
        }
        if (failure.kind() == Failure.Kind.BROKEN) {
            LOG.warn("A query on {} failed: {}", admitted.tables(), Cells.line(failure.message(), LONGEST_MESSAGE));
            return new CallException(
                    QueryErrors.SQL_ERROR,
                    "A file, view or connector behind this query failed. The server's log has the cause; tell its operator.");
        }
        if (failure.kind() == Failure.Kind.MISSING_TABLE) {
            return admitted.tables().stream()
                    .filter(table -> view.catalog().find(table).isEmpty())
                    .findFirst()
                    .map(table -> view.unknownTable(table.toSql(view.catalog().dialect())))
                    .orElseGet(
                            () -> new CallException(
                                    QueryErrors.UNKNOWN_TABLE,
                                    "A name before a dot is no table or alias in FROM, or a table behind a view no longer exists."));
        }
        String message = Cells.line(admitted.restore(failure.message()), LONGEST_MESSAGE);
        String near = failure.unknownColumn()
                .filter(column -> !failure.message().contains("Perhaps you meant"))
                .map(column -> view.nearColumns(column, admitted.tables()))
                .map(hint -> hint.isEmpty() ? " Call describe_table to see the columns." : hint)
                .orElse("");
        OptionalInt offset = failure.offset().isPresent()
                ? admitted.sourceOffset(failure.offset().getAsInt())
                : OptionalInt.empty();
        return new CallException(
                QueryErrors.SQL_ERROR,
                message + near + (offset.isPresent() ? position(admitted.source(), offset.getAsInt()) : ""));
    }

    private static String position(String sql, int offset) {
        long line = 1
                + sql.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count();
        return " (line " + line + ", column " + (offset - sql.lastIndexOf('\n', offset - 1)) + ")";
    }
}
