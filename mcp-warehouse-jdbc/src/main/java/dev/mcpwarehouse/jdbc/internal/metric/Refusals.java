package dev.mcpwarehouse.jdbc.internal.metric;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.jdbc.internal.text.Cells;

/** The errors of a request for metrics. */
final class Refusals {
    private Refusals() {}

    static CallException invalid(String message) {
        return new CallException(ErrorCode.INVALID_ARGUMENT, message);
    }

    /** A caller's own text, fit for a message. */
    static String echo(String typed) {
        return "'" + Cells.line(typed, 100) + "'";
    }
}
