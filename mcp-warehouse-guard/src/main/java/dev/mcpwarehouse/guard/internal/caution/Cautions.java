package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.bind.Meanings;
import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import dev.mcpwarehouse.guard.internal.rules.Exposure;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.Caution;
import dev.mcpwarehouse.guard.verdict.Doubts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The doubts about one query. They are worked out when they are first asked for. */
public final class Cautions implements Doubts {
    private static final int MOST_OF_A_KIND = 3;

    private final Meanings meanings;
    private final List<Reference> references;
    private final Function<TableName, Optional<Exposure>> exposures;
    private final Map<String, List<Binding>> parameters;
    private final Dialect dialect;
    private volatile @Nullable List<Caution> cautions;

    public Cautions(
            Meanings meanings,
            List<Reference> references,
            Function<TableName, Optional<Exposure>> exposures,
            Map<String, List<Binding>> parameters,
            Dialect dialect) {
        this.meanings = meanings;
        this.references = references;
        this.exposures = exposures;
        this.parameters = parameters;
        this.dialect = dialect;
    }

    @Override
    public List<Caution> cautions() {
        List<Caution> known = cautions;
        if (known == null) {
            Facts facts = facts();
            Types types = new Types(facts);
            List<Caution> found = new ArrayList<>(0);
            add(found, Caution.Kind.LAST_DAY, LastDay.notes(facts, types));
            add(found, Caution.Kind.INTEGER_DIVISION, Division.notes(facts, types));
            add(found, Caution.Kind.REPEATED_ROWS, RepeatedRows.notes(facts));
            found.sort(Comparator.comparing(Caution::kind));
            known = List.copyOf(found);
            cautions = known;
        }
        return known;
    }

    @Override
    public List<Caution> ifEmpty() {
        List<Caution> found = new ArrayList<>(0);
        add(found, Caution.Kind.NOT_IN_NULL, new NotIn(facts()).notes());
        return List.copyOf(found);
    }

    @Override
    public List<Constant> constants() {
        return Constants.of(facts(), parameters);
    }

    private Facts facts() {
        return new Facts(meanings, references, exposures, dialect);
    }

    private static void add(List<Caution> cautions, Caution.Kind kind, List<String> notes) {
        if (!notes.isEmpty()) {
            notes.stream().distinct().limit(MOST_OF_A_KIND).forEach(note -> cautions.add(new Caution(kind, note)));
        }
    }
}
