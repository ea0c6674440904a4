package dev.mcpwarehouse.core.internal.feature;

import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.internal.task.Tasks;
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
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves {@code tools/list} and {@code tools/call}. */
final class ToolRepository implements McpAsyncToolRepository {
    private final Map<String, Tool> tools = new LinkedHashMap<>();

    private final McpJsonMapper mapper;

    private final Tasks tasks;

    ToolRepository(List<Tool> tools, McpJsonMapper mapper, Tasks tasks) {
        this.tasks = tasks;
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
        ToolResult result = tasks.run(tool, call, name -> Optional.ofNullable(tools.get(name)));
        McpSchema.CallToolResult.Builder outcome =
                McpSchema.CallToolResult.builder().isError(result.isError());
        result.content().forEach(block -> outcome.addContent(Requests.content(block, mapper)));
        result.structuredContent().ifPresent(outcome::structuredContent);
        if (!result.meta().isEmpty()) {
            outcome.meta(new LinkedHashMap<>(result.meta()));
        }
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
                .meta(tool.app()
                        .map(uri -> Map.<String, Object>of("ui", Map.of("resourceUri", uri)))
                        .orElse(null))
                .build();
    }
}
