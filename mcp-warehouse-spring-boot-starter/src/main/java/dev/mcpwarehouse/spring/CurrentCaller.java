package dev.mcpwarehouse.spring;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import java.util.Optional;

/** A bean that names whoever is logged in on this thread, as the MCP endpoint would. A controller gives the result to {@code Warehouse.query}. */
@FunctionalInterface
public interface CurrentCaller {
    /** The caller, or nothing if nobody is logged in. */
    Optional<Caller> find();

    /**
     * The caller.
     *
     * @throws CallException with {@code FORBIDDEN} if nobody is logged in
     */
    default Caller get() {
        return find().orElseThrow(() -> new CallException(ErrorCode.FORBIDDEN, "Nobody is logged in on this thread."));
    }
}
