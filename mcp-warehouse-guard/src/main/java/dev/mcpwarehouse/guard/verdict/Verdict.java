package dev.mcpwarehouse.guard.verdict;

import dev.mcpwarehouse.guard.policy.TableName;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The guard's answer on one piece of SQL. Immutable. Only the library implements the two outcomes, and later releases may add methods to them. */
public sealed interface Verdict {
    /** The query may run, as {@link #sql()} and in no other form. */
    non-sealed interface Admitted extends Verdict {
        /**
         * Returns the text for a JDBC {@code PreparedStatement}. It has no comment and no trailing semicolon, names
         * every table with its schema, and doubles each {@code ?} that belongs to an operator.
         */
        String sql();

        /** Returns the caller's own text. */
        String source();

        /** Returns the values of the parameters in {@link #sql()}, in order. */
        List<Binding> bindings();

        /** Returns the tables that the query reads, each once, in order of appearance. */
        List<TableName> tables();

        /** Returns which columns the query reads, how it uses them, and where its outputs come from. */
        Account account();

        /** Returns what whoever reads the result should know, a sentence each: that a mask has changed a count, say. A right query has none. */
        List<String> notes();

        /** Returns what may be wrong with the answer, though the query runs. */
        Doubts doubts();

        /** Returns the names of the caller's claims that filters and masks bound. */
        Set<String> claims();

        /** Returns whether a filter hides rows of one of those tables. An estimate for the query would count them. */
        boolean isFiltered();

        /** Returns whether a subquery stands in for one of those tables. It lists the columns that the guard was told of. */
        boolean isRestricted();

        /** Returns the rules on those tables that the caller's scopes set aside, such as {@code tenant}. */
        List<String> lifted();

        /**
         * Maps a position in {@link #sql()} to the caller's text. Both count {@code char}s from 0. Empty where the
         * guard added the text, or outside it.
         */
        OptionalInt sourceOffset(int offsetInSql);

        /** Returns a database's message with the names that the guard made up turned back into the caller's. */
        String restore(String databaseMessage);
    }

    /** The query must not run. */
    non-sealed interface Refused extends Verdict {
        /** Returns the kind of fault. */
        RefusalCode code();

        /** Returns what is wrong and what to do, without the code. It names nothing that the caller may not see. */
        String message();

        /** Returns the table's name as it was typed, when the code is {@link RefusalCode#UNKNOWN_TABLE}. */
        Optional<String> unknownTable();

        /** Returns the column's name without its table, when the code is {@link RefusalCode#UNKNOWN_COLUMN}. */
        Optional<String> unknownColumn();

        /** Returns the columns that could have stood in the place of an unknown one, in stored spelling. The caller may see them all. */
        List<String> columnsInScope();

        /** Returns the cause, where the guard itself failed or its two readers disagreed. It is meant for the operator's log. */
        Optional<Throwable> fault();
    }
}
