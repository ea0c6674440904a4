package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.core.call.Caller;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Who calls over stdio, where no token says so. */
final class IdentitySection {
    private static final String DEFAULT_SUBJECT = "local";
    private static final List<String> DEFAULT_SCOPES = List.of("warehouse:read");
    private static final Pattern SCOPE = Pattern.compile("\\S+");

    private IdentitySection() {}

    static Caller defaults() {
        return Caller.named(DEFAULT_SUBJECT).scopes(DEFAULT_SCOPES).build();
    }

    static Caller read(Section section) {
        Caller.Builder caller = section.get("subject")
                .map(value -> value.as(Caller::named))
                .orElseGet(() -> Caller.named(DEFAULT_SUBJECT));
        caller.scopes(section.get("scopes").map(IdentitySection::scopes).orElse(DEFAULT_SCOPES));
        section.get("claims")
                .map(Value::entries)
                .orElse(Map.of())
                .forEach((name, value) -> caller.claim(
                        name, value.items().stream().map(Value::text).toList()));
        return caller.build();
    }

    static List<String> scopes(Value list) {
        return list.items().stream()
                .map(item -> item.as(IdentitySection::checkScope))
                .toList();
    }

    private static String checkScope(String scope) {
        if (!SCOPE.matcher(scope).matches()) {
            throw new IllegalArgumentException(
                    "A scope is one word. Write several as a list, like [\"warehouse:read\", \"pii:read\"].");
        }
        return scope;
    }
}
