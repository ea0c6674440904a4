package dev.mcpwarehouse.guard.internal.bind;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One query of a WITH. It can be read before it is bound, through stand-ins that are linked afterwards. */
final class Cte {
    final int number;
    boolean visible;

    private @Nullable Rows rows;
    private final Map<String, Field> standIns = new HashMap<>();
    private final Field anyColumn = new Field(Field.UNKNOWN);
    private final Field choice = Field.unnamed();

    Cte(int number) {
        this.number = number;
    }

    boolean isBound() {
        return rows != null;
    }

    Rows rows() {
        return rows != null
                ? rows
                : new Rows(
                        new Columns(
                                List.of(),
                                anyColumn,
                                name -> standIns.computeIfAbsent(name, same -> Field.copy(same, List.of()))),
                        choice,
                        null);
    }

    void bind(Rows bound, Keys keys) {
        rows = bound;
        visible = true;
        standIns.forEach((name, standIn) -> standIn.take(bound.columns().find(name, keys), null));
        anyColumn.take(bound.columns().all(), null);
        choice.take(bound.choice(), null);
    }
}
