package dev.mcpwarehouse.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.parse.Parser;
import dev.mcpwarehouse.guard.internal.tree.Node;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TreeTest {
    /** A child that {@code map} left out would be printed without having been checked. */
    @ParameterizedTest
    @MethodSource("dev.mcpwarehouse.guard.CasesTest#goodSql")
    void aWalkMeetsEveryChildOfEveryNode(String dialect, String sql) {
        Parser.query(sql, Fixture.dialect(dialect), Author.CALLER)
                .walk(node -> assertThat(node.children()).as(sql).containsExactlyElementsOf(children(node)));
    }

    private static List<Node> children(Node node) {
        List<Node> children = new ArrayList<>();
        for (RecordComponent component : node.getClass().getRecordComponents()) {
            try {
                Object value = component.getAccessor().invoke(node);
                (value instanceof List<?> list ? list.stream() : Stream.of(value))
                        .filter(Node.class::isInstance)
                        .forEach(child -> children.add((Node) child));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.toString(), e);
            }
        }
        return children;
    }
}
