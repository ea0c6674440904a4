package dev.mcpwarehouse.guard.internal;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.print.Printed;
import dev.mcpwarehouse.guard.internal.rewrite.MadeUpNames;
import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.Doubts;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** The verdict on a query that may run. */
record Admission(
        String source,
        Printed printed,
        List<Reference> references,
        MadeUpNames madeUp,
        BoundAccount account,
        Doubts doubts,
        Dialect dialect)
        implements Verdict.Admitted {
    @Override
    public String sql() {
        return printed.text();
    }

    @Override
    public List<Binding> bindings() {
        return printed.bindings();
    }

    @Override
    public List<TableName> tables() {
        return references.stream()
                .map(reference -> reference.shape().name())
                .distinct()
                .toList();
    }

    @Override
    public List<String> notes() {
        return MaskNote.of(account, account::misusedHashes, dialect).stream().toList();
    }

    @Override
    public boolean isFiltered() {
        return references.stream().anyMatch(reference -> reference.exposure().isFiltered());
    }

    @Override
    public Set<String> claims() {
        return references.stream()
                .flatMap(reference -> reference.exposure().claims())
                .collect(toSet());
    }

    @Override
    public boolean isRestricted() {
        return references.stream().anyMatch(reference -> reference.exposure().isRestricted());
    }

    @Override
    public List<String> lifted() {
        return references.stream()
                .flatMap(reference -> reference.exposure().lifted().stream())
                .distinct()
                .toList();
    }

    @Override
    public OptionalInt sourceOffset(int offsetInSql) {
        return printed.map().sourceOffset(offsetInSql);
    }

    @Override
    public String restore(String databaseMessage) {
        String message = madeUp.restore(databaseMessage);
        for (Binding binding : bindings()) {
            if (binding.isSecret()) {
                // A message may cut it short. Were a shorter start enough, a caller could guess it piece by piece.
                message = message.replaceAll(binding.value().substring(0, 24) + "[0-9a-f]*", "***");
            }
        }
        return message;
    }

    @Override
    public String toString() {
        return "Admitted[" + sql() + "]";
    }
}
