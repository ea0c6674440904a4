package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.Doubts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the text that unmasked columns are tested to equal. */
final class Constants {
    private Constants() {}

    static List<Doubts.Constant> of(Facts facts, Map<String, List<Binding>> parameters) {
        Set<Doubts.Constant> found = new LinkedHashSet<>();
        for (Expr operation : facts.meanings.operations()) {
            if (!(operation instanceof Expr.Chain test
                    && Set.of("=", "==", "IN", "LIKE").contains(test.operator()))) {
                continue;
            }
            for (int side = 0; side < 2; side++) {
                ColumnName column = facts.stored(test.operands().get(side));
                if (column != null && facts.unmasked(column).isPresent()) {
                    texts(test.operands().get(1 - side), parameters)
                            .filter(text ->
                                    !test.operator().equals("LIKE") || !(text.contains("%") || text.contains("_")))
                            .forEach(text -> found.add(new Doubts.Constant(column, text)));
                }
            }
        }
        return List.copyOf(found);
    }

    private static Stream<String> texts(Node node, Map<String, List<Binding>> parameters) {
        if (node instanceof Expr.Group list && list.bracket() == '(') {
            return list.items().stream().flatMap(item -> texts(item, parameters));
        } else if (node instanceof Expr.Parameter parameter) {
            return parameters.getOrDefault(parameter.name(), List.of()).stream().map(Binding::value);
        }
        return Facts.text(node).stream();
    }
}
