package dev.mcpwarehouse.core.conformance;

import dev.mcpwarehouse.core.Toolkit;
import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.internal.path.Dialogue;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.prompt.Prompt;
import dev.mcpwarehouse.core.prompt.PromptMessage;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.util.List;
import java.util.Map;

/** The tools and the prompt through which the conformance suite tests questions to the client. */
final class AskingFixture {
    private static final String STRING = "{'type':'string'}";
    static final Dialogue.Ask NAME = form("What is your name?", "{'name':" + STRING + "}");
    private static final Dialogue.Ask ROOTS = new Dialogue.Ask(Dialogue.Ability.ROOTS, Map.of());

    record Elicit(String message) {}

    record Sample(String prompt) {}

    private AskingFixture() {}

    static Toolkit toolkit() {
        Dialogue.Ask confirm = form("Please confirm", "{'ok':{'type':'boolean'}}");
        return Toolkit.builder()
                .tool(asking("test_input_required_result_elicitation", Map.of("user_name", NAME), null))
                .tool(asking("test_streaming_elicitation", Map.of("user_name", NAME), null))
                .tool(asking(
                        "test_input_required_result_sampling",
                        Map.of("capital_question", sample("What is the capital of France?")),
                        null))
                .tool(asking("test_missing_capability", Map.of("any", sample("Say anything.")), null))
                .tool(asking("test_input_required_result_list_roots", Map.of("client_roots", ROOTS), null))
                .tool(asking("test_input_required_result_request_state", Map.of("confirm", confirm), "state-ok"))
                .tool(asking("test_input_required_result_tampered_state", Map.of("confirm", confirm), "state-ok"))
                .tool(asking(
                        "test_input_required_result_multiple_inputs",
                        Map.of("user_name", NAME, "greeting", sample("Greet."), "client_roots", ROOTS),
                        "all"))
                .tool(asking("test_elicitation_sep1034_defaults", Map.of("form", form("Defaults", """
                        {'name':{'type':'string','default':'John Doe'},'age':{'type':'integer','default':30},
                         'score':{'type':'number','default':95.5},'verified':{'type':'boolean','default':true},
                         'status':{'type':'string','enum':['active','inactive','pending'],'default':'active'}}""")), null))
                .tool(asking("test_elicitation_sep1330_enums", Map.of("form", form("Choices", """
                        {'untitledSingle':{'type':'string','enum':['option1','option2','option3']},
                         'titledSingle':{'type':'string','oneOf':[{'const':'value1','title':'First Option'}]},
                         'legacyEnum':{'type':'string','enum':['opt1','opt2'],'enumNames':['Option One','Option Two']},
                         'untitledMulti':{'type':'array','items':{'type':'string','enum':['option1','option2']}},
                         'titledMulti':{'type':'array','items':{'anyOf':[{'const':'value1','title':'First Choice'}]}}}""")), null))
                .tool(tool("test_elicitation")
                        .handle(
                                Elicit.class,
                                (args, call) -> ToolResult.text(answers(
                                        call,
                                        Map.of(
                                                "user",
                                                form(
                                                        args.message(),
                                                        "{'username':" + STRING + ",'email':" + STRING + "}")),
                                        null))))
                .tool(tool("test_sampling")
                        .handle(
                                Sample.class,
                                (args, call) ->
                                        ToolResult.text(answers(call, Map.of("model", sample(args.prompt())), null))))
                .tool(tool("test_input_required_result_multi_round").handle(AskingFixture::twoRounds))
                .tool(tool("test_input_required_result_capabilities")
                        .handle(call -> ToolResult.text(answers(
                                call,
                                Map.of(
                                        "any",
                                        dialogue(call).can(Dialogue.Ability.ELICITATION)
                                                ? NAME
                                                : sample("Say anything.")),
                                null))))
                .prompt(Prompt.named("test_input_required_result_prompt")
                        .description("Asks first.")
                        .handle(call -> List.of(PromptMessage.user(answers(
                                call,
                                Map.of("user_context", form("Which context?", "{'context':" + STRING + "}")),
                                null)))))
                .build();
    }

    static Tool.Builder tool(String name) {
        return Tool.named(name).description("A fixture for the conformance suite.");
    }

    private static Tool asking(String name, Map<String, Dialogue.Ask> asks, String state) {
        return tool(name).handle(call -> ToolResult.text(answers(call, asks, state)));
    }

    /** Asks until every key has an answer. */
    static String answers(Call call, Map<String, Dialogue.Ask> asks, String state) {
        Dialogue dialogue = dialogue(call);
        if (asks.keySet().stream().anyMatch(key -> dialogue.answer(key).isEmpty())) {
            throw dialogue.ask(asks, state);
        }
        return dialogue.state().orElse("no state") + ": "
                + asks.keySet().stream().map(dialogue::answer).toList();
    }

    private static ToolResult twoRounds(Call call) {
        Dialogue dialogue = dialogue(call);
        if (dialogue.state().isEmpty()) {
            throw dialogue.ask(Map.of("step1", NAME), "first");
        }
        return ToolResult.text(
                answers(call, Map.of("step2", form("Which colour?", "{'color':" + STRING + "}")), "second"));
    }

    private static Dialogue dialogue(Call call) {
        return ((Invocation) call).dialogue();
    }

    static Dialogue.Ask form(String message, String properties) {
        return new Dialogue.Ask(
                Dialogue.Ability.ELICITATION,
                Map.of(
                        "message",
                        message,
                        "requestedSchema",
                        Map.of("type", "object", "properties", Wire.json(properties))));
    }

    private static Dialogue.Ask sample(String text) {
        return new Dialogue.Ask(
                Dialogue.Ability.SAMPLING,
                Map.of(
                        "maxTokens",
                        100,
                        "messages",
                        List.of(Map.of("role", "user", "content", Map.of("type", "text", "text", text)))));
    }
}
