package dev.mcpwarehouse.core.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.mcpwarehouse.core.Toolkit;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.prompt.Prompt;
import dev.mcpwarehouse.core.prompt.PromptMessage;
import dev.mcpwarehouse.core.resource.Resource;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The server that the scenarios of the official conformance suite describe. */
final class Fixture {
    private static final byte[] PNG = Base64.getDecoder()
            .decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==");
    private static final Content IMAGE = Content.image(PNG, "image/png");

    record Pair(String arg1, String arg2) {}

    record Embed(@JsonProperty("resourceUri") String resourceUri) {}

    record Sum(long total, @Nullable LocalDate day) {}

    private Fixture() {}

    static WarehouseServer server() {
        WarehouseServer server = WarehouseServer.builder("fixture", "1")
                .instructions("A fixture.")
                .audit(record -> {})
                .include(AskingFixture.toolkit())
                .include(TasksFixture.toolkit())
                .include(tools())
                .include(resourcesAndPrompts())
                .build();
        server.add(Toolkit.builder()
                .tool(tool("test_trigger_tool_change").handle(call -> {
                    server.add(Toolkit.builder()
                            .tool(giving("added_" + UUID.randomUUID(), IMAGE))
                            .build());
                    return ToolResult.text("Changed.");
                }))
                .tool(tool("test_trigger_prompt_change").handle(call -> {
                    server.add(Toolkit.builder()
                            .prompt(prompt("added_" + UUID.randomUUID()).handle(asked -> List.of()))
                            .build());
                    return ToolResult.text("Changed.");
                }))
                .build());
        return server;
    }

    private static Toolkit tools() {
        Content embedded = Content.resource("test://embedded-resource", "text/plain", "An embedded resource.");
        return Toolkit.builder()
                .tool(giving("test_simple_text", Content.text("This is a simple text response for testing.")))
                .tool(giving("test_logging_tool", Content.text("No level was set, so nothing was logged.")))
                .tool(giving("test_image_content", IMAGE))
                .tool(giving("test_audio_content", Content.audio("RIFF".getBytes(UTF_8), "audio/wav")))
                .tool(giving("test_embedded_resource", embedded))
                .tool(giving("test_multiple_content_types", Content.text("Several kinds:"), IMAGE, embedded))
                .tool(giving("test_link", ResourceLink.of("test://static-text", "text")))
                .tool(tool("test_structured")
                        .title("Sum")
                        .readOnly()
                        .returns(Sum.class)
                        .handle(call -> ToolResult.structured(new Sum(3, null))))
                .tool(tool("test_error_handling")
                        .handle(call -> ToolResult.error(ErrorCode.INTERNAL, "This tool always fails.")))
                .tool(tool("test_tool_with_progress").handle(call -> {
                    List.of(0, 50, 100).forEach(done -> call.progress(done, 100, ""));
                    return ToolResult.text("Done.");
                }))
                .tool(tool("test_tool_with_logging").handle(call -> {
                    for (String step : List.of("Started", "Working", "Done")) {
                        ((Invocation) call)
                                .notices()
                                .send("notifications/message", Map.of("level", "info", "data", step));
                    }
                    return ToolResult.text("Done.");
                }))
                .build();
    }

    private static Toolkit resourcesAndPrompts() {
        return Toolkit.builder()
                .resource(resource("static-text", "text/plain", ResourceContents.text("Static text.")))
                .resource(resource("watched-resource", "text/plain", ResourceContents.text("Watched.")))
                .resource(resource("static-binary", "image/png", ResourceContents.blob(PNG)))
                .template(ResourceTemplate.of("test://template/{id}/data")
                        .description("Data by id.")
                        .mimeType("application/json")
                        .read((variables, call) -> ResourceContents.text("{\"id\":\"" + variables.get("id") + "\"}")))
                .prompt(prompt("test_simple_prompt").handle(call -> List.of(PromptMessage.user("A simple prompt."))))
                .prompt(prompt("test_prompt_with_arguments")
                        .complete("arg1", (caller, prefix, others) -> List.of(prefix + "is", prefix + "k"))
                        .handle(
                                Pair.class,
                                (args, call) -> List.of(PromptMessage.user(args.arg1() + " and " + args.arg2()))))
                .prompt(prompt("test_prompt_with_embedded_resource")
                        .handle(
                                Embed.class,
                                (args, call) -> List.of(
                                        PromptMessage.user(
                                                Content.resource(args.resourceUri(), "text/plain", "Embedded.")),
                                        PromptMessage.user("Read it."))))
                .prompt(prompt("test_prompt_with_image")
                        .handle(call -> List.of(PromptMessage.user(IMAGE), PromptMessage.user("Look at it."))))
                .build();
    }

    private static Tool.Builder tool(String name) {
        return AskingFixture.tool(name);
    }

    private static Tool giving(String name, Content... blocks) {
        return tool(name).handle(call -> ToolResult.of(List.of(blocks)));
    }

    private static Prompt.Builder prompt(String name) {
        return Prompt.named(name).description("A fixture for the conformance suite.");
    }

    private static Resource resource(String name, String mimeType, ResourceContents contents) {
        return Resource.at("test://" + name)
                .name(name)
                .description("A fixture.")
                .mimeType(mimeType)
                .read(call -> contents);
    }
}
