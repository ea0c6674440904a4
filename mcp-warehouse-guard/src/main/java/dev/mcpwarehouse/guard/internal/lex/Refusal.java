package dev.mcpwarehouse.guard.internal.lex;

import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends a check from any stage. It is an expected outcome, so it carries no stack trace. */
public final class Refusal extends RuntimeException {
    private static final int LONGEST_EXCERPT = 130;

    private final RefusalCode code;
    private final int offset;
    private final String problem;
    private final String advice;
    private final @Nullable String unknown;
    private final List<String> columnsInScope;

    private Refusal(
            RefusalCode code,
            int offset,
            String problem,
            String advice,
            @Nullable String unknown,
            List<String> columnsInScope,
            @Nullable Throwable cause) {
        super(problem, cause, false, false);
        this.code = code;
        this.offset = offset;
        this.problem = problem;
        this.advice = advice;
        this.unknown = unknown;
        this.columnsInScope = columnsInScope;
    }

    /** A refusal of the query as a whole. {@code problem} has no full stop; {@code advice} is whole sentences. */
    public static Refusal of(RefusalCode code, String problem, String advice) {
        return new Refusal(code, -1, problem, advice, null, List.of(), null);
    }

    public static Refusal tooLarge(String problem, String advice) {
        return of(RefusalCode.QUERY_TOO_LARGE, problem, advice);
    }

    public static Refusal tooDeep() {
        return tooLarge("The query nests too deeply", "Flatten it with WITH.");
    }

    /** A refusal of the form at an offset of the caller's text. */
    public static Refusal unsupported(int offset, String problem, String advice) {
        return new Refusal(RefusalCode.UNSUPPORTED_SQL, offset, problem, advice, null, List.of(), null);
    }

    /** The one refusal for a table that is missing and for one that is hidden. */
    public static Refusal unknownTable(String typed, String advice) {
        return new Refusal(
                RefusalCode.UNKNOWN_TABLE, -1, "There is no table " + excerpt(typed), advice, typed, List.of(), null);
    }

    /** The one refusal for a column that is missing and for one that is hidden. */
    public static Refusal unknownColumn(
            int offset, String problem, String advice, String column, List<String> inScope) {
        return new Refusal(RefusalCode.UNKNOWN_COLUMN, offset, problem, advice, column, inScope, null);
    }

    /** The refusal of a query on which the guard itself failed, or its two readers disagreed. */
    public static Refusal fault(Throwable cause) {
        return new Refusal(
                RefusalCode.UNSUPPORTED_SQL,
                -1,
                "The query has a form that cannot be checked",
                "Write it in more standard SQL.",
                null,
                List.of(),
                cause);
    }

    /** Cuts the caller's text to a length fit for a message. */
    public static String excerpt(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_EXCERPT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_EXCERPT)) + "...";
    }

    /** Returns the verdict, with the position as a line and column of {@code sql}. */
    public Verdict.Refused verdict(String sql) {
        String position = "";
        if (offset >= 0) {
            long line = 1 + sql.chars().limit(offset).filter(c -> c == '\n').count();
            position = " (line " + line + ", column " + (offset - sql.lastIndexOf('\n', offset - 1)) + ")";
        }
        return new Refused(
                code,
                (problem + position + ". " + advice).stripTrailing(),
                Optional.ofNullable(code == RefusalCode.UNKNOWN_TABLE ? unknown : null),
                Optional.ofNullable(code == RefusalCode.UNKNOWN_COLUMN ? unknown : null),
                columnsInScope,
                Optional.ofNullable(getCause()));
    }

    private record Refused(
            RefusalCode code,
            String message,
            Optional<String> unknownTable,
            Optional<String> unknownColumn,
            List<String> columnsInScope,
            Optional<Throwable> fault)
            implements Verdict.Refused {}
}
