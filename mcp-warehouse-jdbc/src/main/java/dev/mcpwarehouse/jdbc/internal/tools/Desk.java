package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Handler;

/** A warehouse's current rules, under the names by which one toolkit offers it. */
public record Desk(Live live, ToolNames names) {
    /** The work of a tool, a resource or a prompt. */
    interface Work<A, R> {
        R run(A arguments, Backend backend, Call call) throws Exception;
    }

    /** For what is no call, such as a listing. */
    public Backend now() {
        return live.now().named(names);
    }

    /** A handler that takes the rules once, and whose errors name the tools as this toolkit does. */
    <A, R> Handler.WithArguments<A, R> serving(Work<A, R> work) {
        return (arguments, call) -> {
            try {
                return work.run(arguments, now().servingIn(call), call);
            } catch (CallException e) {
                String message = names.hint(e.getMessage());
                throw message.equals(e.getMessage()) ? e : new CallException(e.code(), message, e);
            }
        };
    }
}
