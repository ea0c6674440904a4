package dev.mcpwarehouse.guard.internal;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.verdict.Account;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Says when a mask has changed more of an answer than the values that it shows. */
final class MaskNote {
    private static final int MOST_NAMED = 5;

    private MaskNote() {}

    static Optional<String> of(Account account, Supplier<Set<ColumnName>> misusedHashes, Dialect dialect) {
        Set<Account.Use> uses = EnumSet.noneOf(Account.Use.class);
        Set<String> columns = new LinkedHashSet<>();
        Set<ColumnName> misused = null;
        for (Account.Read read : account.columns()) {
            if (read.mask().isPresent() && !read.uses().equals(Set.of(Account.Use.SHOWN))) {
                if (read.mask().get() == Mask.Kind.HASH && !read.uses().contains(Account.Use.ORDERED)) {
                    misused = misused == null ? misusedHashes.get() : misused;
                    if (!misused.contains(read.name())) {
                        continue;
                    }
                }
                uses.addAll(read.uses());
                columns.add(dialect.quote(read.name().table().table()) + "."
                        + dialect.quote(read.name().column()));
            }
        }
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        List<String> named = new ArrayList<>(columns.stream().limit(MOST_NAMED).toList());
        if (columns.size() > MOST_NAMED) {
            named.add(columns.size() - MOST_NAMED + " more");
        }
        List<String> verbs = uses.stream()
                .filter(use -> use != Account.Use.SHOWN)
                .map(use ->
                        use == Account.Use.DISTINCT ? "compared" : use.name().toLowerCase(Locale.ROOT))
                .toList();
        return Optional.of(list(named) + (columns.size() == 1 ? " is" : " are") + " masked for you, so the query "
                + list(verbs) + " the mask and not the true values; use an unmasked column, such as a key.");
    }

    private static String list(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }
}
