package dev.mcpwarehouse.jdbc.internal.answer;

import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.internal.run.Door;
import dev.mcpwarehouse.jdbc.internal.run.Rights;
import dev.mcpwarehouse.jdbc.query.Limits;

/** All that one set of rules learns of the data. It is kept within one bound, and goes when the rules are replaced. */
public record Knowledge(ColumnValues values, Samples samples, DateRanges ranges) {
    public static Knowledge of(Door door, Rights rights, Limits limits, Engine engine) {
        Kept kept = new Kept();
        return new Knowledge(
                new ColumnValues(door, rights, kept, limits, engine.dialect()),
                new Samples(door, rights, kept, limits, engine),
                new DateRanges(door, rights, kept, limits, engine.dialect()));
    }
}
