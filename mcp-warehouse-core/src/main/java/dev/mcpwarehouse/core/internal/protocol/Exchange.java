package dev.mcpwarehouse.core.internal.protocol;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.internal.path.Invocation;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** One request, from its arrival to its single ending. */
final class Exchange {
    final Request request;
    final Invocation invocation;
    final Peer peer;
    final Outbound out;
    final CountDownLatch ended = new CountDownLatch(1);
    volatile boolean replyWanted = true;
    private final AtomicBoolean ending = new AtomicBoolean();

    Exchange(Request request, Invocation invocation, Peer peer, Outbound out) {
        this.request = request;
        this.invocation = invocation;
        this.peer = peer;
        this.out = out;
    }

    /** Ends the exchange. A call that is not on record yet is recorded with {@code ifMissed}. */
    void end(Map<String, Object> reply, ErrorCode ifMissed) {
        end(reply, () -> invocation.recordIfMissed(ifMissed));
    }

    /** Ends the exchange of a call that goes on, and will be recorded when it ends. */
    void endEarly(Map<String, Object> result) {
        Peer.Handshake older = request.isModern() ? null : peer.handshake;
        if (older != null) {
            new Downgrade(older.revision()).result(result);
        }
        end(Messages.result(request.id(), result), () -> {});
    }

    private void end(Map<String, Object> reply, Runnable record) {
        if (ending.compareAndSet(false, true)) {
            try {
                invocation.notices().end();
                record.run();
                // The client may use the id again as soon as it has the reply.
                peer.running.remove(request.id(), this);
                out.finish(replyWanted ? reply : null);
            } finally {
                ended.countDown();
            }
        }
    }

    void fail(CallException failure) {
        end(Messages.error(request.id(), failure), failure.code());
    }
}
