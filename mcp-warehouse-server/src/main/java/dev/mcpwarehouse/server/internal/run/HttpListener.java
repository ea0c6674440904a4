package dev.mcpwarehouse.server.internal.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.config.Warehouses;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.jdbc.Health;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty, with the server at {@code /mcp} and a health endpoint beside it. */
public final class HttpListener implements AutoCloseable {
    private static final int THREADS = 64;
    private static final int ACCEPT_QUEUE = 1_024;

    /** Tokens that list a person's groups outgrow Jetty's 8 KiB. */
    private static final int MOST_HEADER_BYTES = 32 << 10;

    /** How long replies that are complete get to reach their clients. */
    private static final long FLUSH_MILLIS = 2_000;

    private final Server jetty;
    private final ServerConnector connector;
    private final WarehouseServer server;
    private final Duration grace;
    private volatile boolean stopping;

    HttpListener(WarehouseServer server, Configuration config, int port, Duration grace, Warehouses warehouses) {
        this.server = server;
        this.grace = grace;
        QueuedThreadPool threads = new QueuedThreadPool(THREADS, 2);
        threads.setName("mcp-warehouse-http");
        jetty = new Server(threads);
        HttpConfiguration protocol = new HttpConfiguration();
        protocol.setSendServerVersion(false);
        protocol.setRequestHeaderSize(MOST_HEADER_BYTES);
        connector = new ServerConnector(jetty, new HttpConnectionFactory(protocol));
        connector.setHost(config.bind().getHostAddress());
        connector.setPort(port);
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setShutdownIdleTimeout(100);
        jetty.addConnector(connector);

        ServletContextHandler context = new ServletContextHandler();
        ServletHolder mcp = new ServletHolder(server.servlet(config.http()));
        mcp.setAsyncSupported(true);
        context.addServlet(mcp, "/mcp");
        if (config.http().oauth().isPresent()) {
            context.addServlet(mcp, "/.well-known/oauth-protected-resource/*");
        }
        context.addServlet(new ServletHolder(new Liveness()), "/healthz");
        context.addServlet(new ServletHolder(new Readiness(warehouses)), "/readyz");
        jetty.setHandler(new GracefulHandler(context));
        jetty.setStopTimeout(FLUSH_MILLIS);
    }

    void start() {
        try {
            jetty.start();
        } catch (Exception e) {
            throw new ConfigException("Cannot listen on " + connector.getHost() + " port " + connector.getPort() + ": "
                    + requireNonNullElse(e.getCause(), e).getMessage() + ".");
        }
    }

    /** The address of the server on this machine. */
    public String url() {
        String host = connector.getHost();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + connector.getLocalPort() + "/mcp";
    }

    /** Waits until the listener has stopped. */
    public void await() throws InterruptedException {
        jetty.join();
    }

    /** Fails the health check, lets running calls finish, and only then closes the connections. */
    @Override
    public void close() throws Exception {
        stopping = true;
        server.close(grace);
        jetty.stop();
    }

    private final class Liveness extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setStatus(stopping ? HttpServletResponse.SC_SERVICE_UNAVAILABLE : HttpServletResponse.SC_OK);
            response.setContentType("text/plain");
            response.getWriter().println(stopping ? "stopping" : "ok");
        }
    }

    /** It needs no token, so it says that something is amiss and leaves the details to the log. */
    private final class Readiness extends HttpServlet {
        private final Warehouses warehouses;

        Readiness(Warehouses warehouses) {
            this.warehouses = warehouses;
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            Map<String, Health> now = new LinkedHashMap<>();
            warehouses.all().forEach((name, warehouse) -> now.put(name, warehouse.health()));
            boolean ready = now.values().stream().anyMatch(Health::isReady) && !stopping;
            response.setStatus(ready ? HttpServletResponse.SC_OK : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
            response.setContentType("text/plain");
            PrintWriter out = response.getWriter();
            Stream.of(
                            ready ? "ready" : stopping ? "stopping" : "not ready",
                            now.entrySet().stream()
                                    .filter(each -> !each.getValue().message().isEmpty())
                                    .map(each -> (now.size() == 1 ? "" : each.getKey() + ": ")
                                            + each.getValue().message())
                                    .collect(joining("\n")),
                            warehouses.reloadFailed()
                                    ? "The last reload failed, and the rules before it are in force. The log has the cause."
                                    : "")
                    .filter(line -> !line.isEmpty())
                    .forEach(out::println);
        }
    }
}
