package dev.mcpwarehouse.core.internal.http;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.internal.Shares;
import dev.mcpwarehouse.core.internal.protocol.Dispatcher;
import dev.mcpwarehouse.core.resource.Download;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@code GET ...?download=URI} with a resource's file. It holds the container's thread, so only a few run at once. */
final class Downloads {
    private static final String PARAMETER = "download";
    private static final int MOST_AT_ONCE = 16;
    private static final Map<ErrorCode, Integer> STATUS = Map.of(
            ErrorCode.NOT_FOUND,
            404,
            ErrorCode.INVALID_ARGUMENT,
            400,
            ErrorCode.FORBIDDEN,
            403,
            ErrorCode.BUDGET_EXCEEDED,
            429,
            ErrorCode.UNAVAILABLE,
            503);

    private final Dispatcher dispatcher;
    private final Shares running = new Shares(MOST_AT_ONCE);

    Downloads(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    /** The address of the resource that a request asks for, or null if it is no download. */
    static @Nullable String asked(HttpServletRequest request) {
        return request.getMethod().equals("GET") ? request.getParameter(PARAMETER) : null;
    }

    /** What goes before the parameter of a download. */
    static String prefix(HttpServletRequest request, HttpOptions options) {
        return options.publicUrl()
                        .map(URI::toString)
                        .orElseGet(() -> request.getRequestURL().toString()) + "?";
    }

    void send(String uri, Caller caller, boolean byLink, HttpServletResponse response) throws Refusal, IOException {
        if (dispatcher.isClosed()) {
            throw Refusal.busy("The server has stopped.");
        }
        Runnable giveBack = running.take(caller, 1);
        if (giveBack == null) {
            throw Refusal.busy("The server sends as many files as it may.");
        }
        try (Download file = dispatcher.download(uri, caller, byLink)) {
            response.setContentType(dispatcher.features().mimeTypeOf(uri).orElse("application/octet-stream"));
            response.setHeader("Content-Disposition", "attachment; filename=\"" + file.fileName() + "\"");
            response.setHeader("X-Content-Type-Options", "nosniff");
            response.setHeader("Cache-Control", "no-store");
            file.bytes().transferTo(response.getOutputStream());
        } catch (CallException failure) {
            // The call's path has recorded this, which it would be a second time if it were thrown.
            new Refusal(STATUS.getOrDefault(failure.code(), 500), failure.text()).writeTo(response);
        } finally {
            giveBack.run();
        }
    }
}
