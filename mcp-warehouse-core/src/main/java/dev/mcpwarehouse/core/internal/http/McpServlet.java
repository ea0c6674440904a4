package dev.mcpwarehouse.core.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.internal.Shares;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.AuditEntry;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.SignedLink;
import dev.mcpwarehouse.core.internal.protocol.Dispatcher;
import dev.mcpwarehouse.core.internal.protocol.Messages;
import dev.mcpwarehouse.core.internal.protocol.Peer;
import dev.mcpwarehouse.core.internal.protocol.Request;
import dev.mcpwarehouse.core.internal.protocol.Tracing;
import dev.mcpwarehouse.core.internal.state.Signer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Serves both eras at one address. A request with a session id belongs to an older client; any other stands alone.
 * The container's thread only reads and checks a request; the dispatcher's workers answer it.
 */
public final class McpServlet extends HttpServlet {
    static final String METHODS = "GET, POST, DELETE";

    /** Bounds the memory of requests that are waiting or running, all together. */
    private static final int MOST_HELD_BYTES = 32 << 20;

    private static final Map<Object, Integer> STATUS_OF_ERROR =
            Map.of(-32602, 400, -32020, 400, -32021, 400, -32022, 400, -32601, 404);

    private static final Pattern JSON_TYPE = Pattern.compile("(?i)application/json\\s*(;.*)?");
    private static final Caller ANONYMOUS = Caller.named("anonymous").build();

    private final Dispatcher dispatcher;
    private final HttpOptions options;
    private final Gate gate;
    private final Signer signer;
    private final Sessions sessions;
    private final Downloads downloads;
    private final OpenReplies replies = new OpenReplies();
    private final Shares heldBytes = new Shares(MOST_HELD_BYTES);
    private final Shares streams;

    private McpServlet(Dispatcher dispatcher, Signer signer, HttpOptions options) {
        this.dispatcher = dispatcher;
        this.options = options;
        this.signer = signer;
        gate = new Gate(options, () -> dispatcher.features().scopes());
        downloads = new Downloads(dispatcher);
        sessions = new Sessions(signer, options.maxSessions(), peer -> dispatcher.disconnect(peer, Duration.ZERO));
        streams = new Shares(options.maxStreams());
    }

    /** Typed as the superclass, so that verifying a caller's class does not need the Servlet API. */
    public static HttpServlet create(Dispatcher dispatcher, Signer signer, HttpOptions options) {
        return new McpServlet(dispatcher, signer, options);
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Caller caller = ANONYMOUS;
        Request asked = null;
        AuditEntry.Target target = null;
        try {
            gate.checkOriginAndHost(request, response);
            if (request.getMethod().equals("OPTIONS")) {
                gate.preflight(request, response);
                return;
            }
            Bearer bearer = gate.bearer;
            if (bearer != null && Bearer.asksForMetadata(request)) {
                bearer.writeMetadata(request, response);
                return;
            }
            String token = request.getMethod().equals("GET") ? request.getParameter(SignedLink.PARAMETER) : null;
            if (token != null) {
                SignedLink link = SignedLink.open(token, signer)
                        .orElseThrow(
                                () -> new Refusal(403, "This link has expired, or is not whole. Ask for a new one."));
                downloads.send(link.uri(), link.caller(), true, response);
                return;
            }
            caller = gate.authenticate(request);
            String sessionId = request.getHeader(Sessions.HEADER);
            String download = Downloads.asked(request);
            if (download != null) {
                target = AuditEntry.Target.resource(download);
                requireScopes(request, target, caller);
                downloads.send(download, caller, false, response);
            } else if (request.getMethod().equals("POST")) {
                byte[] body = body(request);
                Object message = parse(body);
                asked = Request.from(message);
                target = asked == null ? null : asked.target();
                requireScopes(request, target, caller);
                post(request, response, caller, message, body.length);
            } else if (request.getMethod().equals("GET") && sessionId != null) {
                listen(request, caller, session(request, sessionId, caller));
            } else if (request.getMethod().equals("DELETE") && sessionId != null) {
                session(request, sessionId, caller);
                sessions.end(sessionId);
                response.setStatus(HttpServletResponse.SC_NO_CONTENT);
            } else {
                throw new Refusal(405, "POST a JSON-RPC message. GET and DELETE need a session id.")
                        .with("Allow", "POST");
            }
        } catch (Refusal refusal) {
            if (target != null || refusal.status == 401 || refusal.status == 403) {
                dispatcher.recordRefusal(refusal.status, refusal.code(), caller, asked, target);
            }
            refusal.writeTo(response);
        }
    }

    /** An OAuth client asks for more scopes on a 403, and a reply that streams has sent its 200 before any handler runs. */
    private void requireScopes(HttpServletRequest http, AuditEntry.@Nullable Target target, Caller caller)
            throws Refusal {
        Bearer bearer = gate.bearer;
        if (bearer != null && target != null) {
            Set<String> needed = dispatcher.features().scopesOf(target);
            if (!CallPath.allows(caller, needed)) {
                throw bearer.insufficient(http, needed, caller);
            }
        }
    }

    private void post(
            HttpServletRequest http, HttpServletResponse response, Caller caller, @Nullable Object message, int size)
            throws Refusal, IOException {
        String sessionId = http.getHeader(Sessions.HEADER);
        Request request = Request.from(message);
        boolean alone = sessionId == null
                || (request != null && (request.isModern() || request.method().equals("initialize")));
        Peer peer = sessionId != null && !alone
                ? session(http, sessionId, caller)
                : request != null && request.isModern() ? new Peer(MirroredHeaders.check(http, request)) : new Peer();

        Reply reply = request != null && request.method().equals("subscriptions/listen")
                ? holdStream(http, caller, McpServlet::statusAlone)
                : hold(http, caller, heldBytes, size, "requests", alone ? McpServlet::statusAlone : McpServlet::status);
        peer.downloadPrefix = Downloads.prefix(http, options);
        if (dispatcher.traces()) {
            Tracing.within(http::getHeader, () -> dispatcher.receive(message, caller, peer, reply));
        } else {
            dispatcher.receive(message, caller, peer, reply);
        }
        if (request != null) {
            // There is no resumption, so a client that hangs up can never get its reply.
            reply.whenOver(hungUp -> {
                if (hungUp) {
                    dispatcher.cancel(peer, request.id());
                }
            });
        }
        if (alone) {
            peer.portableHandshake()
                    .ifPresent(handshake -> response.setHeader(Sessions.HEADER, sessions.start(handshake, caller)));
        }
        reply.open();
    }

    /** An older client's stream for notifications that belong to no request. A new one replaces the last. */
    private void listen(HttpServletRequest http, Caller caller, Peer peer) throws Refusal, IOException {

        if (dispatcher.isClosed()) {
            throw Refusal.busy("The server has stopped.");
        }
        Reply reply = holdStream(http, caller, McpServlet::status);
        reply.stream();
        Runnable detach = dispatcher.attach(peer, caller, reply);
        reply.whenOver(hungUp -> detach.run());
        reply.open();
    }

    private Peer session(HttpServletRequest http, String id, Caller caller) throws Refusal, IOException {
        String revision = http.getHeader(MirroredHeaders.VERSION);
        if (revision != null && !Peer.isOlderRevision(revision)) {
            throw new Refusal(400, "A session needs the " + MirroredHeaders.VERSION + " that initialize agreed on.");
        }
        return sessions.find(id, caller);
    }

    private Reply holdStream(HttpServletRequest http, Caller caller, ToIntFunction<Map<String, Object>> status)
            throws Refusal, IOException {
        if (!acceptsStream(http)) {
            throw new Refusal(406, "Notifications come as an event stream. Send Accept: text/event-stream.");
        }
        return hold(http, caller, streams, 1, "notification streams", status).until(caller.expiresAt());
    }

    /** Starts a response that takes from an allowance until it is over. */
    private Reply hold(
            HttpServletRequest http,
            Caller caller,
            Shares allowance,
            int amount,
            String what,
            ToIntFunction<Map<String, Object>> status)
            throws Refusal, IOException {
        if (!http.isAsyncSupported()) {
            throw new Refusal(500, "Mount this servlet, and the filters before it, with async support.");
        }
        Runnable giveBack = allowance.take(caller, amount);
        if (giveBack == null) {
            throw Refusal.busy("The server holds as many " + what + " as it may.");
        }
        Reply reply = new Reply(http.startAsync(), acceptsStream(http), status);
        reply.whenOver(hungUp -> giveBack.run());
        replies.add(reply);
        return reply;
    }

    private byte[] body(HttpServletRequest http) throws Refusal, IOException {
        // A web page can send other types to any origin without asking first.
        if (!JSON_TYPE.matcher(requireNonNullElse(http.getContentType(), "")).matches()) {
            throw new Refusal(415, "Send Content-Type: application/json.");
        }
        int most = options.maxRequestBytes();
        byte[] body = http.getContentLengthLong() > most
                ? null
                : http.getInputStream().readNBytes(most + 1);
        if (body == null || body.length > most) {
            throw new Refusal(413, "The request is larger than the limit of " + most + " bytes.")
                    .with("Connection", "close");
        }
        return body;
    }

    private static @Nullable Object parse(byte[] body) throws Refusal {
        try {
            return Json.read(body);
        } catch (IOException e) {
            throw new Refusal(400, Messages.unreadable(e));
        }
    }

    private static boolean acceptsStream(HttpServletRequest http) {
        String accept = String.join(",", Collections.list(http.getHeaders("Accept")));
        return accept.isEmpty() || accept.contains("text/event-stream") || accept.contains("*/*");
    }

    /** Older clients take any status but 200 for a broken transport, so within a session most errors keep it. */
    private static int status(Map<String, Object> reply) {
        Map<String, Object> error = Json.object(reply.get("error"));
        if (ErrorCode.UNAVAILABLE.name().equals(Json.object(error.get("data")).get("code"))) {
            return 503;
        }
        return Integer.valueOf(-32600).equals(error.get("code")) ? 400 : 200;
    }

    private static int statusAlone(Map<String, Object> reply) {
        return STATUS_OF_ERROR.getOrDefault(Json.object(reply.get("error")).getOrDefault("code", 0), status(reply));
    }
}
