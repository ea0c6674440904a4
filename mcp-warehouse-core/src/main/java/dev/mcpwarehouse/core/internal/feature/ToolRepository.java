package dev.mcpwarehouse.core.internal.feature;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolHint;
import dev.mcpwarehouse.core.tool.ToolResult;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves {@code tools/list} and {@code tools/call}. */
final class ToolRepository implements McpAsyncToolRepository {
    private final Map<String, Tool> tools = new LinkedHashMap<>();

    private final McpJsonMapper mapper;

    ToolRepository(List<Tool> tools, McpJsonMapper mapper) {
        this.mapper = mapper;
        tools.forEach(tool -> this.tools.put(tool.name(), tool));
    }

    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
        return Requests.answer(() -> {
            Requests.Page<McpSchema.Tool> page = Requests.page(
                    tools.values().stream()
                            .filter(tool -> Requests.allows(context, tool.scopes()))
                            .map(ToolRepository::definition),
                    cursor);
            return new ToolsPage(page.items(), page.nextCursor(), null, null);
        });
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
        Invocation call = Requests.invocation(context);
        Tool tool = tools.get(name);
        if (tool == null) {
            return Requests.answer(
                    () -> CallPath.run(call, Set.of(), () -> Requests.<McpAsyncTool>missing("tool", "tools/list")));
        }
        return Mono.just(McpAsyncTool.of(
                definition(tool),
                (same, request) -> Mono.fromCallable(() -> McpAsyncResponse.result(run(tool, call)))));
    }

    private McpSchema.CallToolOutcome run(Tool tool, Invocation call) {
        ToolResult result;
        try {
            result = CallPath.run(call, tool.scopes(), () -> tool.bind(call.arguments()));
        } catch (CallException failure) {
            result = ToolResult.error(failure.code(), failure.getMessage());
        }
        McpSchema.CallToolResult.Builder outcome =
                McpSchema.CallToolResult.builder().isError(result.isError());
        result.content().forEach(block -> outcome.addContent(Requests.content(block, mapper)));
        result.structuredContent().ifPresent(outcome::structuredContent);
        return outcome.build();
    }

    private static McpSchema.Tool definition(Tool tool) {
        Set<ToolHint> hints = tool.hints();
        McpSchema.ToolAnnotations annotations = new McpSchema.ToolAnnotations(
                tool.title().orElse(null),
                hints.contains(ToolHint.READ_ONLY) ? true : null,
                hints.contains(ToolHint.NOT_DESTRUCTIVE) ? false : null,
                hints.contains(ToolHint.IDEMPOTENT) ? true : null,
                hints.contains(ToolHint.CLOSED_WORLD) ? false : null);
        return McpSchema.Tool.builder(tool.name(), tool.inputSchema())
                .title(tool.title().orElse(null))
                .description(tool.description())
                .outputSchema(tool.outputSchema().orElse(null))
                .annotations(hints.isEmpty() ? null : annotations)
                .build();
    }
}
