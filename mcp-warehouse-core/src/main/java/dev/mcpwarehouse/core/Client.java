package dev.mcpwarehouse.core;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.Registration;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.internal.change.Notice;
import dev.mcpwarehouse.core.internal.content.ContentJson;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.protocol.LocalConnection;
import dev.mcpwarehouse.core.internal.task.ResultJson;
import dev.mcpwarehouse.core.prompt.PromptMessage;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.tool.ToolHint;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A client in the server's own process, for tests and agents. Its requests pass through the protocol, scopes and audit
 * as any other's do. Thread-safe.
 *
 * <p>A tool's failure is a result. Any other failure, an unknown tool among them, is a {@link CallException}. Interrupting
 * a thread that waits here cancels its request.
 */
public final class Client implements AutoCloseable {
    private final LocalConnection connection;

    /** A tool as a model sees it. The library implements this, and later releases may add methods. */
    public interface ToolDefinition {
        /** The name to call. */
        String name();

        /** What a model reads to choose the tool. */
        String description();

        /** The JSON Schema of the arguments. */
        Map<String, Object> inputSchema();

        /** What a person reads in place of the name. */
        default Optional<String> title() {
            return Optional.empty();
        }

        /** What the tool says of its effects. */
        default Set<ToolHint> hints() {
            return Set.of();
        }

        /** The JSON Schema of its structured results, if it gives any. */
        default Optional<Map<String, Object>> outputSchema() {
            return Optional.empty();
        }
    }

    private record Listed(
            String name,
            String description,
            Map<String, Object> inputSchema,
            Optional<String> title,
            Set<ToolHint> hints,
            Optional<Map<String, Object>> outputSchema)
            implements ToolDefinition {}

    /** How far a call is. The library implements this, and later releases may add methods. */
    public interface Progress {
        /** How much is done. */
        double done();

        /** How much there is to do, or zero when that is unknown. */
        double total();

        /** What the handler says of it. It may be empty. */
        String message();
    }

    private record Reported(double done, double total, String message) implements Progress {}

    private record Heard(Change.Kind kind, String uri) implements Change {}

    Client(LocalConnection connection) {
        this.connection = connection;
    }

    /** What the server tells a model when it connects. Empty if there is nothing. */
    public String instructions() {
        return text(ask("server/discover", Map.of()), "instructions");
    }

    /** The tools that this caller may use. */
    public List<ToolDefinition> tools() {
        return list(
                "tools",
                tool -> new Listed(
                        text(tool, "name"),
                        text(tool, "description"),
                        Json.freezeObject(Json.object(tool.get("inputSchema"))),
                        Optional.ofNullable(tool.get("title")).map(String::valueOf),
                        hints(Json.object(tool.get("annotations"))),
                        Optional.ofNullable(tool.get("outputSchema"))
                                .map(schema -> Json.freezeObject(Json.object(schema)))));
    }

    /** The server sends only the hints that a tool has. */
    private static Set<ToolHint> hints(Map<String, Object> annotations) {
        return Map.of(
                        "readOnlyHint",
                        ToolHint.READ_ONLY,
                        "destructiveHint",
                        ToolHint.NOT_DESTRUCTIVE,
                        "idempotentHint",
                        ToolHint.IDEMPOTENT,
                        "openWorldHint",
                        ToolHint.CLOSED_WORLD)
                .entrySet()
                .stream()
                .filter(hint -> annotations.get(hint.getKey()) != null)
                .map(Map.Entry::getValue)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Calls a tool and waits for it. An argument that JSON has no type for, such as a date, is sent as its text. */
    public ToolResult call(String tool, Map<String, ?> arguments) {
        return await(callAsync(tool, arguments));
    }

    /** Calls a tool. Cancelling the future, or its {@code orTimeout} running out, cancels the call. */
    public CompletableFuture<ToolResult> callAsync(String tool, Map<String, ?> arguments) {
        return connection.request("tools/call", Map.of("name", tool, "arguments", arguments), ResultJson::read);
    }

    /** Calls a tool, and hears of its progress on the handler's thread. */
    public CompletableFuture<ToolResult> callAsync(String tool, Map<String, ?> arguments, Consumer<Progress> listener) {
        return connection.request(
                "tools/call", Map.of("name", tool, "arguments", arguments), ResultJson::read, notice -> {
                    Map<String, Object> params = Json.object(notice.get("params"));
                    listener.accept(
                            new Reported(number(params, "progress"), number(params, "total"), text(params, "message")));
                });
    }

    /**
     * Hears of changes to the lists and to these resources, on a thread of the server's, until the registration or this
     * client is closed. No change after this method returns is missed.
     */
    public Registration listen(List<String> resources, Consumer<Change> listener) {
        Map<String, Object> wanted = Map.of(
                "toolsListChanged",
                true,
                "promptsListChanged",
                true,
                "resourcesListChanged",
                true,
                "resourceSubscriptions",
                resources);
        CompletableFuture<Object> acknowledged = new CompletableFuture<>();
        CompletableFuture<Object> subscription = connection.request(
                "subscriptions/listen", Map.of("notifications", wanted), result -> result, notice -> {
                    if (!acknowledged.complete(notice)) {
                        listener.accept(change(notice));
                    }
                });
        await(CompletableFuture.anyOf(acknowledged, subscription));
        return () -> subscription.cancel(false);
    }

    /** The names of the prompts that this caller may use. */
    public List<String> prompts() {
        return list("prompts", prompt -> text(prompt, "name"));
    }

    /** The resources that this caller may read, from all pages. */
    public List<ResourceLink> resources() {
        return list("resources", ContentJson::readLink);
    }

    /** Reads a resource. */
    public ResourceContents read(String uri) {
        return ResourceContents.of(Json.array(
                        ask("resources/read", Map.of("uri", uri)).get("contents"))
                .stream()
                .map(ContentJson::readPart)
                .toList());
    }

    /** Suggests at most 100 values for a template's variable, given what was typed and the other variables. */
    public List<String> complete(String uriTemplate, String variable, String prefix, Map<String, String> others) {
        return complete(Map.of("type", "ref/resource", "uri", uriTemplate), variable, prefix, others);
    }

    /** Suggests at most 100 values for a prompt's argument, given what was typed and the other arguments. */
    public List<String> completePrompt(String prompt, String argument, String prefix, Map<String, String> others) {
        return complete(Map.of("type", "ref/prompt", "name", prompt), argument, prefix, others);
    }

    private List<String> complete(Map<String, String> target, String name, String prefix, Map<String, String> others) {
        Map<String, Object> result = ask(
                "completion/complete",
                Map.of(
                        "ref",
                        target,
                        "argument",
                        Map.of("name", name, "value", prefix),
                        "context",
                        Map.of("arguments", others)));
        return Json.array(Json.object(result.get("completion")).get("values")).stream()
                .map(String::valueOf)
                .toList();
    }

    /** The messages of a prompt. */
    public List<PromptMessage> prompt(String name, Map<String, String> arguments) {
        return Json.array(ask("prompts/get", Map.of("name", name, "arguments", arguments))
                        .get("messages"))
                .stream()
                .map(Json::object)
                .map(message -> new PromptMessage(
                        PromptMessage.Role.valueOf(text(message, "role").toUpperCase(Locale.ROOT)),
                        ContentJson.read(message.get("content"))))
                .toList();
    }

    /** Cancels this client's running calls. The server goes on. */
    @Override
    public void close() {
        connection.close();
    }

    private <T> List<T> list(String kind, Function<Map<String, Object>, T> decode) {
        if (!Json.object(ask("server/discover", Map.of()).get("capabilities")).containsKey(kind)) {
            return List.of();
        }
        List<T> all = new ArrayList<>();
        Object cursor = null;
        do {
            Map<String, Object> page = ask(kind + "/list", cursor == null ? Map.of() : Map.of("cursor", cursor));
            Json.array(page.get(kind)).forEach(item -> all.add(decode.apply(Json.object(item))));
            cursor = page.get("nextCursor");
        } while (cursor != null);
        return List.copyOf(all);
    }

    private Map<String, Object> ask(String method, Map<String, ?> params) {
        return await(connection.request(method, params, result -> result));
    }

    private static <T> T await(CompletableFuture<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            future.cancel(false);
            Thread.currentThread().interrupt();
            throw new CallException(ErrorCode.CANCELLED, "The calling thread was interrupted.", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CallException failure
                    ? new CallException(failure.code(), failure.getMessage(), failure)
                    : new IllegalStateException(e);
        }
    }

    private static Change change(Map<String, Object> notice) {
        Map<String, Change.Kind> lists = Map.of(
                Notice.TOOLS.method(),
                Change.Kind.TOOL_LIST,
                Notice.PROMPTS.method(),
                Change.Kind.PROMPT_LIST,
                Notice.RESOURCES.method(),
                Change.Kind.RESOURCE_LIST);
        return new Heard(
                lists.getOrDefault(text(notice, "method"), Change.Kind.RESOURCE_UPDATED),
                text(Json.object(notice.get("params")), "uri"));
    }

    private static double number(Map<String, Object> object, String key) {
        return object.get(key) instanceof Number number ? number.doubleValue() : 0;
    }

    private static String text(Map<String, Object> object, String key) {
        return Objects.toString(object.get(key), "");
    }
}
