package dev.mcpwarehouse.guard.internal;

import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.mcpwarehouse.guard.internal.bind.BoundQuery;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.bind.HashUses;
import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.verdict.Account;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The public account of a bound query. */
final class BoundAccount implements Account {
    private record Column(ColumnName name, Set<Use> uses, Optional<Mask.Kind> mask) implements Read {}

    private record Result(String name, Set<ColumnName> sources, boolean isCopy) implements Output {}

    private final BoundQuery bound;
    private final Map<TableName, Reference> tables = new LinkedHashMap<>();
    private final List<Read> columns;

    /** Takes the references in the order of the text. */
    BoundAccount(BoundQuery bound, List<Reference> references) {
        this.bound = bound;
        references.forEach(reference -> tables.putIfAbsent(reference.shape().name(), reference));
        Map<ColumnName, Set<Use>> uses = bound.uses();
        List<Read> read = new ArrayList<>();
        for (Reference table : tables.values()) {
            for (TableShape.Column column : table.shape().columns()) {
                ColumnName name = new ColumnName(table.shape().name(), column.name());
                Set<Use> own = uses.get(name);
                if (own != null) {
                    read.add(new Column(
                            name,
                            Collections.unmodifiableSet(own),
                            table.exposure().mask(column.name())));
                }
            }
        }
        columns = List.copyOf(read);
    }

    @Override
    public List<Read> columns() {
        return columns;
    }

    /** Tracing each output costs more than all else for a wide result, so it waits until someone asks. */
    @Override
    public List<Output> outputs() {
        Set<ColumnName> known = columns.stream().map(Read::name).collect(toSet());
        return bound.outputs().stream()
                .<Output>map(output -> {
                    Field.Lineage lineage = Field.lineage(List.of(output));
                    return new Result(
                            output.name(),
                            lineage.sources().stream().filter(known::contains).collect(toUnmodifiableSet()),
                            lineage.isCopy());
                })
                .toList();
    }

    int width() {
        return bound.width();
    }

    Set<ColumnName> misusedHashes() {
        return new HashUses(
                        bound,
                        columns.stream()
                                .filter(read -> read.mask().equals(Optional.of(Mask.Kind.HASH)))
                                .map(Read::name)
                                .collect(toSet()))
                .misused();
    }
}
