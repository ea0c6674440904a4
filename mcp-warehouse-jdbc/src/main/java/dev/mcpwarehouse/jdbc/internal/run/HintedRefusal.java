package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.util.List;
import java.util.Optional;

/** The guard's refusal of a column, with the nearest of those that the caller could have named. */
record HintedRefusal(Verdict.Refused refusal, String message) implements Verdict.Refused {
    static Verdict of(Verdict verdict, Dialect dialect) {
        if (!(verdict instanceof Verdict.Refused refused)
                || refused.unknownColumn().isEmpty()
                || refused.columnsInScope().isEmpty()) {
            return verdict;
        }
        String near = Words.didYouMean(
                refused.unknownColumn().get(), refused.columnsInScope().stream(), name -> name, dialect::quote);
        return new HintedRefusal(
                refused, refused.message() + (near.isEmpty() ? " Call describe_table to see the columns." : near));
    }

    @Override
    public RefusalCode code() {
        return refusal.code();
    }

    @Override
    public Optional<String> unknownTable() {
        return refusal.unknownTable();
    }

    @Override
    public Optional<String> unknownColumn() {
        return refusal.unknownColumn();
    }

    @Override
    public List<String> columnsInScope() {
        return refusal.columnsInScope();
    }

    @Override
    public Optional<Throwable> fault() {
        return refusal.fault();
    }
}
