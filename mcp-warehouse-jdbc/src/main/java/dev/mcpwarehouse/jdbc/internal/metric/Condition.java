package dev.mcpwarehouse.jdbc.internal.metric;

import java.util.List;
import java.util.function.Function;

/**
 * A filter, apart from any one measure.
 *
 * @param pieces gives the SQL around its items, once their types are known
 * @param depth how many offsets it is inside
 */
record Condition(List<Item> items, Function<List<Key>, List<String>> pieces, int depth) {
    RowSet.Test test(Function<Item, Key> key) {
        List<Key> keys = items.stream().map(key).toList();
        return new RowSet.Test(pieces.apply(keys), keys, depth);
    }
}
