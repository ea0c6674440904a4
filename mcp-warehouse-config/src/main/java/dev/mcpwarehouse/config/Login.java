package dev.mcpwarehouse.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.jdbc.Engines;
import dev.mcpwarehouse.jdbc.engine.Engine;
import java.net.URLEncoder;
import java.sql.Driver;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to connect to a database. It holds secrets, so keep its parts out of logs. Immutable. */
public final class Login {
    private static final Set<String> BUNDLED = Set.of("postgresql", "h2", "duckdb", "mariadb", "trino");
    private static final Pattern PARAMETER = Pattern.compile("[?&;]([\\w.]+)=([^&;]*)");
    private static final Pattern USER_BEFORE_HOST = Pattern.compile("^[^/]*//[^/?;]*@");

    private final String url;
    private final Map<String, String> properties;
    private final Driver driver;

    private Login(String url, Map<String, String> properties, Driver driver) {
        this.url = url;
        this.properties = Map.copyOf(properties);
        this.driver = driver;
    }

    /** The JDBC URL. */
    public String url() {
        return url;
    }

    /** What the driver is given, the user and the password included. */
    public Map<String, String> properties() {
        return properties;
    }

    /** The driver that takes the URL. */
    public Driver driver() {
        return driver;
    }

    /**
     * Returns a login with any properties.
     *
     * @throws IllegalArgumentException if no driver on the class path and no engine take the URL
     */
    public static Login of(String url, Map<String, String> properties) {
        return of(checkUrl(url), properties, new Drivers());
    }

    static Login read(Section section) {
        Value url = section.require("url", "jdbc:postgresql://localhost/warehouse");
        Drivers drivers = new Drivers();
        section.get("drivers").ifPresent(list -> list.items().forEach(jar -> jar.into(Value::path, drivers::add)));
        Map<String, String> properties = new HashMap<>();
        section.get("user").ifPresent(value -> properties.put("user", value.text()));
        section.get("password").ifPresent(value -> properties.put("password", value.text()));
        section.entries("properties").forEach((key, value) -> {
            if (properties.put(key, value.text()) != null) {
                throw value.error(key + " is set beside properties too. Keep one.");
            }
        });
        return url.as(
                text -> of(besideFile(checkUrl(text), url), properties, drivers).checked());
    }

    /** Like {@link #of(String, Map)}, with a user and a password or without. */
    public static Login of(String url, @Nullable String user, @Nullable String password) {
        Map<String, String> properties = new HashMap<>();
        if (user != null) {
            properties.put("user", user);
        }
        if (password != null) {
            properties.put("password", password);
        }
        return of(url, properties);
    }

    /** MariaDB's driver stands in for Connector/J, whose licence keeps it out of the jar. */
    private static Login of(String url, Map<String, String> properties, Drivers drivers) {
        Engine engine = Engines.forUrl(url);
        Optional<Driver> driver = drivers.find(url);
        if (driver.isEmpty() && url.startsWith("jdbc:mysql:")) {
            return of(url.replaceFirst("mysql", "mariadb"), properties, drivers);
        }
        return new Login(
                url,
                properties,
                driver.orElseThrow(
                        () -> new IllegalArgumentException(
                                BUNDLED.contains(url.split(":", 3)[1])
                                        ? "The " + engine.name()
                                                + " driver cannot read this URL. Check its port and its slashes, and percent-encode punctuation in its parameters."
                                        : "No driver takes this URL. " + engine.name()
                                                + "'s is not bundled: name its jar in database.drivers, like drivers: [lib/driver.jar].")));
    }

    /** Like every path in a configuration, that of a DuckDB file is relative to it. */
    private static String besideFile(String url, Value setting) {
        Matcher file = Pattern.compile("jdbc:duckdb:([^:;]+)(;.*)?").matcher(url);
        return file.matches()
                ? "jdbc:duckdb:" + setting.resolve(file.group(1)) + requireNonNullElse(file.group(2), "")
                : url;
    }

    /** Drivers let the URL win, and PostgreSQL's passes over a name in the wrong case, so a setting such as sslmode would be lost in silence. */
    private Login checked() {
        PARAMETER
                .matcher(url)
                .results()
                .forEach(parameter -> properties.forEach((key, value) -> {
                    String given = parameter.group(2);
                    if (key.equalsIgnoreCase(parameter.group(1))
                            && !key.equals("user")
                            && !key.equals("password")
                            && !value.equals(given)
                            && !URLEncoder.encode(value, UTF_8).equalsIgnoreCase(given)) {
                        throw new IllegalArgumentException(
                                key + " is set both in the URL and beside it, to different values. Keep one.");
                    }
                }));
        if (url.startsWith("jdbc:postgresql:")) {
            Stream.concat(
                            properties.keySet().stream(),
                            PARAMETER.matcher(url).results().map(parameter -> parameter.group(1)))
                    .filter(key -> key.toLowerCase(Locale.ROOT).startsWith("ssl")
                            && !key.equals(key.toLowerCase(Locale.ROOT))
                            && !key.equals("sslNegotiation")
                            && !key.equals("sslResponseTimeout"))
                    .findFirst()
                    .ifPresent(key -> {
                        throw new IllegalArgumentException("PostgreSQL's driver would ignore " + key + ". Write "
                                + key.toLowerCase(Locale.ROOT) + ".");
                    });
        }
        return this;
    }

    boolean isSameAs(Login other) {
        return url.equals(other.url) && properties.equals(other.properties);
    }

    /** No message quotes the URL, since nobody can tell where the password is in a malformed one. */
    private static String checkUrl(String text) {
        String url = text.strip();
        if (!url.startsWith("jdbc:")) {
            throw new IllegalArgumentException("Expected a JDBC URL, like jdbc:postgresql://localhost/warehouse.");
        }
        // The driver would take the password for part of the host's name, and send it to a name server.
        if (USER_BEFORE_HOST.matcher(url).find()) {
            throw new IllegalArgumentException(
                    "A JDBC URL has no user:password@ before the host. Give the user and the password separately.");
        }
        return url;
    }

    /** Leaves out the URL and the properties, which may hold secrets. */
    @Override
    public String toString() {
        return "Login";
    }
}
