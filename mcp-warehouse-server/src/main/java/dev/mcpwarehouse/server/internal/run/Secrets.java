package dev.mcpwarehouse.server.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.config.Login;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Takes a database's secrets out of the message of a failed connection: the URL, and the value of each parameter and
 * property but the user. It is never applied to results or audit lines, where a replaced word would both falsify the
 * text and tell a caller that they had guessed the password.
 */
final class Secrets {
    private static final Pattern PARAMETER = Pattern.compile("(?<!\\w)(\\w++)=([^&;]+)");

    /** A server may cut a name short when it repeats it, so a password that strayed into one is found by its key. */
    private static final String STRAY_PASSWORD = "(?i:(?<=password=|pwd=).+)";

    private final Pattern secrets;

    Secrets(Login database) {
        List<String> values = new ArrayList<>(List.of(database.url()));
        database.properties().forEach((key, value) -> {
            if (!key.equals("user")) {
                values.add(value);
            }
        });
        PARAMETER.matcher(database.url()).results().forEach(parameter -> {
            values.add(parameter.group(2));
            values.add(decoded(parameter.group(2)));
        });
        secrets = Pattern.compile(values.stream()
                .filter(value -> !value.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Secrets::standingAlone)
                .collect(Collectors.joining("|", STRAY_PASSWORD + "|", "")));
    }

    String removeFrom(String message) {
        return secrets.matcher(message).replaceAll("***");
    }

    /** A short value such as the 5 of a timeout must not eat into the port or the words around it. */
    private static String standingAlone(String value) {
        return "(?<!\\p{Alnum})" + Pattern.quote(value) + "(?!\\p{Alnum})";
    }

    private static String decoded(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return value;
        }
    }
}
