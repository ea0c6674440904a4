package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.tool.LongCalls;
import dev.mcpwarehouse.core.tool.Tool;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A warehouse's current rules, under the names by which one toolkit offers it, and with that toolkit's long calls. */
public record Desk(Live live, ToolNames names, @Nullable LongCalls longCalls) {
    /** The work of a tool, a resource or a prompt. */
    interface Work<A, R> {
        R run(A arguments, Backend backend, Call call) throws Exception;
    }

    /** For what is no call, such as a listing. */
    public Backend now() {
        return live.now().named(names);
    }

    /** Starts a tool that runs a query, which may take long. */
    Tool.Builder queryTool(String name, String description) {
        Tool.Builder tool = now().tool(name, description);
        return longCalls == null ? tool : tool.mayOutlast(longCalls);
    }

    /** Starts a tool that answers with {@link Backend#rows}. */
    Tool.Builder rowsTool(String name, String description) {
        Tool.Builder tool = shown(queryTool(name, description));
        return now().presentation().structured() ? tool.returns(StructuredRows.SCHEMA) : tool;
    }

    Tool.Builder shown(Tool.Builder tool) {
        return now().presentation().apps() ? tool.app(ResultApp.address(names)) : tool;
    }

    /** Lists something. Among several warehouses, one that cannot be read lists nothing, so that the others are still listed. */
    <T> Stream<T> listing(Function<Backend, Stream<T>> lister) {
        Backend backend = now();
        if (names.prefix().isEmpty()) {
            return lister.apply(backend);
        }
        try {
            return backend.snapshots().isFailing()
                            && backend.snapshots().latest().isEmpty()
                    ? Stream.empty()
                    : lister.apply(backend);
        } catch (CallException e) {
            if (e.code().equals(ErrorCode.UNAVAILABLE)) {
                return Stream.empty();
            }
            throw e;
        }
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
