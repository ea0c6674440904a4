package dev.mcpwarehouse.config.internal.yaml;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in environment variables. It runs on parsed values, once, so a variable's text is never read as syntax. */
final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_]\\w*+)(?::-([^{}]*+))?})?");

    private Variables() {}

    static String expand(String text, Function<String, @Nullable String> environment) {
        return REFERENCE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(value(match, environment)));
    }

    private static String value(MatchResult match, Function<String, @Nullable String> environment) {
        if (match.group().equals("$${")) {
            return "${";
        }
        String name = match.group(1);
        if (name == null) {
            throw new IllegalArgumentException(
                    "Write a variable as ${NAME} or ${NAME:-default}, and a literal ${ as $${.");
        }
        String value = environment.apply(name);
        String fallback = match.group(2);
        if (fallback != null && (value == null || value.isEmpty())) {
            return fallback;
        }
        if (value == null) {
            throw new IllegalArgumentException("The environment variable " + name
                    + " is not set. Set it, or give a default: ${" + name + ":-default}.");
        }
        return value;
    }
}
