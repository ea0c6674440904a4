package dev.mcpwarehouse.guard.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What queries may read and call. Everything that it does not allow is refused. Immutable.
 *
 * <p>Names are {@link NamePattern patterns}. A wildcard never allows a system schema; only its exact name does.
 */
public final class Policy {
    private final List<NamePattern> schemas;
    private final List<NamePattern> tables;
    private final List<NamePattern> denied;
    private final List<NamePattern> functions;
    private final List<String> operators;
    private final Map<NamePattern, String> scopes;
    private final @Nullable Tenant tenant;
    private final Map<NamePattern, RowFilter> rowFilters;
    private final Map<NamePattern, Mask> masks;

    private final Map<String, Mask> tags;
    private final boolean followsLineage;
    private final @Nullable String hashSalt;

    private Policy(Builder builder) {
        tags = Collections.unmodifiableMap(new LinkedHashMap<>(builder.tags));
        followsLineage = builder.followsLineage;
        hashSalt = builder.hashKey == null ? null : sha256("mask " + builder.hashKey);
        scopes = Collections.unmodifiableMap(new LinkedHashMap<>(builder.scopes));
        tenant = builder.tenant;
        rowFilters = Collections.unmodifiableMap(new LinkedHashMap<>(builder.rowFilters));
        masks = Collections.unmodifiableMap(new LinkedHashMap<>(builder.masks));
        schemas = List.copyOf(builder.schemas);
        tables = List.copyOf(builder.tables);
        denied = List.copyOf(builder.denied);
        functions = List.copyOf(builder.functions);
        operators = List.copyOf(builder.operators);
    }

    /** Starts a policy that allows nothing. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the allowed schemas. */
    public List<NamePattern> schemas() {
        return schemas;
    }

    /** Returns the tables allowed outside those schemas. */
    public List<NamePattern> tables() {
        return tables;
    }

    /** Returns the tables that are hidden whatever else allows them. */
    public List<NamePattern> denied() {
        return denied;
    }

    /** Returns the functions allowed beyond the dialect's own. */
    public List<NamePattern> functions() {
        return functions;
    }

    /** Returns the operators allowed beyond the dialect's own. */
    public List<String> operators() {
        return operators;
    }

    /** Returns the scope that the tables of each pattern need. */
    public Map<NamePattern, String> scopes() {
        return scopes;
    }

    /** Returns the rule that keeps tenants apart. */
    public Optional<Tenant> tenant() {
        return Optional.ofNullable(tenant);
    }

    /** Returns the row filters by the pattern of their tables, in order. */
    public Map<NamePattern, RowFilter> rowFilters() {
        return rowFilters;
    }

    /** Returns the masks by the pattern of their columns, in order. */
    public Map<NamePattern, Mask> masks() {
        return masks;
    }

    /** Returns every scope that opens a table or lifts a rule. A caller's other scopes change nothing here. */
    public Set<String> namedScopes() {
        return Stream.of(
                        scopes.values().stream().map(Optional::of),
                        tenant().map(Tenant::liftedBy).stream(),
                        rowFilters.values().stream().map(RowFilter::liftedBy),
                        everyMask().map(Mask::liftedBy))
                .flatMap(each -> each.flatMap(Optional::stream))
                .collect(toUnmodifiableSet());
    }

    /** Returns whether a guard needs {@link Tables} to apply this policy. */
    public boolean needsCatalog() {
        return tenant != null || !rowFilters.isEmpty() || !masks.isEmpty() || !tags.isEmpty();
    }

    /** Returns the mask of the columns that have each tag. */
    public Map<String, Mask> tags() {
        return tags;
    }

    /** Returns the masks of {@link #masks} and of {@link #tags}. */
    public Stream<Mask> everyMask() {
        return Stream.concat(masks.values().stream(), tags.values().stream());
    }

    /** Returns whether a column that is computed from a masked one takes its mask. */
    public boolean followsLineage() {
        return followsLineage;
    }

    /** Returns the secret that the database is given for {@link Mask#hash}. It is made from the key, which is not kept. */
    public Optional<String> hashSalt() {
        return Optional.ofNullable(hashSalt);
    }

    /** Returns twelve hexadecimal digits that are the same for the same rules in the same order, in any process. */
    public String digest() {
        Function<Mask, List<Object>> mask = rule -> List.of(rule.kind(), rule.sql(), rule.liftedBy());
        List<Object> rules = List.of(
                schemas,
                tables,
                denied,
                functions,
                operators,
                scopes,
                tenant().map(rule -> List.of(rule.column(), rule.claim(), rule.shared(), rule.liftedBy())),
                rowFilters.entrySet().stream()
                        .map(rule -> List.of(
                                rule.getKey(),
                                rule.getValue().sql(),
                                rule.getValue().liftedBy()))
                        .toList(),
                masks.entrySet().stream()
                        .map(rule -> List.of(rule.getKey(), mask.apply(rule.getValue())))
                        .toList(),
                tags.entrySet().stream()
                        .map(rule -> List.of(rule.getKey(), mask.apply(rule.getValue())))
                        .toList(),
                followsLineage,
                hashSalt());
        return sha256(rules.toString()).substring(0, 12);
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    static String text(String text, String what) {
        if (text.isBlank()) {
            throw new IllegalArgumentException(what + " must not be empty.");
        }
        return text.strip();
    }

    static String scope(String scope) {
        if (!scope.matches("\\S+")) {
            throw new IllegalArgumentException("A scope is one word, like pii:read.");
        }
        return scope;
    }

    /**
     * Collects rules; each call adds to those before it. A malformed name throws {@link IllegalArgumentException} at
     * once. Not thread-safe.
     */
    public static final class Builder {
        private final List<NamePattern> schemas = new ArrayList<>();
        private final List<NamePattern> tables = new ArrayList<>();
        private final List<NamePattern> denied = new ArrayList<>();
        private final List<NamePattern> functions = new ArrayList<>();

        private final List<String> operators = new ArrayList<>();
        private final Map<NamePattern, String> scopes = new LinkedHashMap<>();
        private final Map<NamePattern, RowFilter> rowFilters = new LinkedHashMap<>();
        private final Map<NamePattern, Mask> masks = new LinkedHashMap<>();
        private static final int SHORTEST_KEY = 32;

        private final Map<String, Mask> tags = new LinkedHashMap<>();
        private boolean followsLineage;
        private @Nullable String hashKey;
        private @Nullable Tenant tenant;

        private Builder() {}

        /** Allows every table of these schemas. The first without a wildcard is the default for unqualified names. */
        public Builder schemas(String... patterns) {
            return add(schemas, patterns, "schemas", 1, "analytics");
        }

        /** Allows single tables, each written {@code schema.table}. */
        public Builder tables(String... patterns) {
            return add(tables, patterns, "tables", 2, "finance.fx_rates");
        }

        /** Hides tables, each written {@code schema.table}. Case is ignored, and this wins over every other rule. */
        public Builder deny(String... patterns) {
            return add(denied, patterns, "deny", 2, "analytics.tmp_* or *.secrets");
        }

        /**
         * Allows functions beyond the dialect's harmless ones: {@code schema.function} for your own, and a bare name
         * for one that the database finds by itself. The guard cannot see what a function reads or does.
         */
        public Builder functions(String... patterns) {
            return add(functions, patterns, "functions", 1, "analytics.fiscal_year");
        }

        /**
         * Allows operators beyond the dialect's own, such as {@code <~>}. One written {@code schema.<~>} also allows PostgreSQL's
         * {@code OPERATOR(schema.<~>)}. The guard cannot see what the function behind an operator reads or does.
         */
        public Builder operators(String... symbols) {
            for (String symbol : symbols) {
                String operator = symbol.strip();
                if (!operator.matches("(\\w+\\.)?[-+*/<>=~!@#%^&|?]{1,8}")
                        || operator.matches(".*(--|/\\*|\\*/|//).*|\\?|=>|\\|>")) {
                    throw new IllegalArgumentException(
                            "'" + symbol + "' in operators is not an operator. Write up to eight of the"
                                    + " characters + - * / < > = ~ ! @ # % ^ & | ?, like <~>.");
                }
                operators.add(operator);
            }
            return this;
        }

        /** Hides the tables of a pattern from callers without a scope. A table needs the scopes of all its patterns. */
        public Builder scope(String tables, String scope) {
            scopes.put(NamePattern.parse(tables, "scopes", 2, "marts.payroll_*"), Policy.scope(scope));
            return this;
        }

        /** Keeps tenants apart. A policy has one such rule. */
        public Builder tenant(Tenant tenant) {
            if (this.tenant != null) {
                throw new IllegalArgumentException(
                        "The policy has a tenant rule already. Add a row filter for another.");
            }
            this.tenant = requireNonNull(tenant, "tenant");
            return this;
        }

        /** Filters the rows of the tables of a pattern. All of a table's filters apply, the tenant's too. */
        public Builder rowFilter(String tables, RowFilter filter) {
            rowFilters.put(
                    NamePattern.parse(tables, "row_filters", 2, "analytics.order_lines"),
                    requireNonNull(filter, "filter"));
            return this;
        }

        /** Masks the columns of a pattern, written {@code schema.table.column}. */
        public Builder mask(String columns, Mask mask) {
            masks.put(
                    NamePattern.parse(columns, "columns", 3, "analytics.dim_customer.email or *.*.ssn"),
                    requireNonNull(mask, "mask"));
            return this;
        }

        /** Masks each column that has this {@linkplain Ddl.Builder#tag tag}, in any case, unless a rule of {@link #mask} names it. */
        public Builder tag(String tag, Mask mask) {
            if (tags.putIfAbsent(text(tag, "A tag").toLowerCase(Locale.ROOT), requireNonNull(mask, "mask")) != null) {
                throw new IllegalArgumentException("The tag " + tag + " has a mask already.");
            }
            return this;
        }

        /** Sets whether masks follow a column into the views and the {@linkplain Ddl.Builder#model models} that are made from it. By default they do not. */
        public Builder followLineage(boolean follow) {
            followsLineage = follow;
            return this;
        }

        /** Sets the secret of {@link Mask#hash}, of 32 characters or more. Whoever has it can test a guess against a hash. */
        public Builder hashKey(String key) {
            if (key.length() < SHORTEST_KEY) {
                throw new IllegalArgumentException("The key of the hash needs " + SHORTEST_KEY
                        + " characters or more. Make one with: openssl rand -hex 32");
            }
            hashKey = key;
            return this;
        }

        /**
         * Returns the policy.
         *
         * @throws IllegalArgumentException if it allows no schema and no table, or hashes without a key
         */
        public Policy build() {
            if (schemas.isEmpty() && tables.isEmpty()) {
                throw new IllegalArgumentException("The policy allows nothing. Name at least one schema or table.");
            }
            Policy policy = new Policy(this);
            if (hashKey == null && policy.everyMask().anyMatch(mask -> mask.kind() == Mask.Kind.HASH)) {
                throw new IllegalArgumentException("A hash needs a secret. Set hash_key, or hashKey in Java.");
            }
            return policy;
        }

        private Builder add(List<NamePattern> rules, String[] patterns, String setting, int parts, String example) {
            for (String pattern : patterns) {
                rules.add(NamePattern.parse(pattern, setting, parts, example));
            }
            return this;
        }
    }
}
