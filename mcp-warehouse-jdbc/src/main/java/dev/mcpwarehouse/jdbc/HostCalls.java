package dev.mcpwarehouse.jdbc;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.call.Registration;
import dev.mcpwarehouse.core.control.AuditLog;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Finds the server through which the host's own queries are audited. Thread-safe. */
final class HostCalls implements AutoCloseable {
    private final @Nullable AuditLog log;
    private final List<WarehouseServer> including = new CopyOnWriteArrayList<>();
    private @Nullable WarehouseServer own;

    HostCalls(@Nullable AuditLog log) {
        this.log = log;
    }

    /** Notes a server that includes the warehouse's tools, until the result is closed. */
    Registration join(WarehouseServer server) {
        including.add(server);
        return () -> including.remove(server);
    }

    <R> R run(Caller caller, Handler<R> work) {
        return including.stream()
                .filter(server -> log == null)
                .findFirst()
                .orElseGet(this::own)
                .run("query", caller, work);
    }

    private synchronized WarehouseServer own() {
        if (own == null) {
            own = WarehouseServer.builder("host", "1")
                    .audit(log == null ? AuditLog.stderr() : log)
                    .build();
        }
        return own;
    }

    @Override
    public synchronized void close() {
        if (own != null) {
            own.close();
        }
    }
}
