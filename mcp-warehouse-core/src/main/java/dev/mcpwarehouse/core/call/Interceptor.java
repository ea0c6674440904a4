package dev.mcpwarehouse.core.call;

/**
 * Runs around the handler of each tool call, resource read and prompt. The caller's scopes, budget and arguments have been checked by
 * then, and whatever happens here is part of the call's audit record.
 */
@FunctionalInterface
public interface Interceptor {
    /**
     * Returns what {@code next} returned, or for a tool another {@code ToolResult}.
     *
     * @throws CallException to refuse the call with a message for the model
     */
    Object intercept(Call call, Next next) throws Exception;

    /** The interceptors that were added later, and then the handler. */
    @FunctionalInterface
    interface Next {
        /** Runs them, on this thread. */
        Object proceed(Call call) throws Exception;
    }
}
