package dev.mcpwarehouse.guard.internal.check;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which functions a name may call. Immutable. */
public final class Calls {
    private final Dialect dialect;
    private final Policy policy;
    private final Names names;
    private final AllowList allowed;

    public Calls(Policy policy, Names names, AllowList allowed) {
        this.policy = policy;
        this.names = names;
        this.allowed = allowed;
        dialect = names.dialect();
        for (NamePattern rule : policy.functions()) {
            if (dialect.has(Syntax.CHAINED_CALLS)
                    && rule.last().literal(dialect).isEmpty()) {
                throw new IllegalArgumentException("'" + rule + "' in functions would also allow " + dialect.name()
                        + "'s own, which read any table or setting. Name each function.");
            }
        }
    }

    /** Returns whether a name is that of a built-in function on one of the dialect's lists. */
    public boolean isListed(Vocabulary list, List<Name> name) {
        Set<String> functions = dialect.words(list);
        String last = Name.last(name).builtIn(dialect);
        return switch (name.size()) {
            // In backticks, a built-in function's name calls a stored one.
            case 1 -> functions.contains(last) && !(name.get(0).quoted() && dialect.has(Syntax.BACKTICK_NAMES));
            case 2 ->
                (dialect.words(Vocabulary.FUNCTION_SCHEMAS).contains(name.get(0).builtIn(dialect))
                                && functions.contains(last))
                        || functions.contains(name.get(0).builtIn(dialect) + "." + last);
            default -> false;
        };
    }

    /** Returns whether a name is that of a built-in function which means something else in FROM. */
    public boolean isMisplacedInFrom(List<Name> name) {
        return isListed(Vocabulary.FUNCTIONS, name)
                && !dialect.words(Vocabulary.TABLE_FUNCTIONS).isEmpty()
                && !isListed(Vocabulary.TABLE_FUNCTIONS, name);
    }

    /** Returns the name under which the policy allows a function: as it is written, or with its schema added. */
    public Optional<List<Name>> allowedByPolicy(List<Name> name) {
        List<String> stored = Name.stored(name, dialect);
        if (allowed.allows(policy.functions(), stored)) {
            return Optional.of(name);
        }
        return policy.functions().stream()
                .filter(rule -> rule.size() > 1 && rule.last().matches(stored, dialect))
                .flatMap(rule -> rule.withoutLast().literal(dialect).stream())
                .findFirst()
                .map(schema -> Stream.concat(
                                schema.stream()
                                        .map(part -> Name.of(part, dialect)
                                                .at(name.get(0).place())),
                                name.stream())
                        .toList());
    }

    /** Returns a call in the form that may run, or refuses it. */
    Expr.Call checked(Expr.Call call) {
        List<Name> name = call.name();
        List<Name> last = List.of(Name.last(name));
        // DuckDB prefers a schema's macro to a chained call, so a chain stays as it is only if there is no such macro.
        boolean chained = name.size() > 1 && dialect.has(Syntax.CHAINED_CALLS) && isListed(Vocabulary.FUNCTIONS, last);
        if (isListed(Vocabulary.FUNCTIONS, name) && !chained) {
            return call;
        }
        Optional<List<Name>> own = allowedByPolicy(name).filter(found -> call.receiver() == null || found.size() == 1);
        if (own.isPresent()) {
            return call.named(call.receiver(), own.get());
        } else if (!chained) {
            throw notAllowed(Name.sql(name, dialect));
        } else if (!names.mayHaveFunction(last.get(0).stored(dialect))) {
            return call;
        }
        List<Name> before = name.subList(0, name.size() - 1);
        return call.named(
                isListed(Vocabulary.FUNCTIONS, name) ? null : Expr.Group.round(new Expr.Column(before)), last);
    }

    /** An operator of a user's schema calls whatever function that user chose. */
    public void require(Expr.Operator operator) {
        String schema = operator.schema().builtIn(dialect);
        Set<String> known = dialect.words(Vocabulary.OPERATORS);
        if (!dialect.words(Vocabulary.FUNCTION_SCHEMAS).contains(schema)
                && !known.contains(schema + ".")
                && !known.contains(schema + "." + operator.symbol().text())) {
            throw Refusal.unsupported(
                    operator.schema().place().start(),
                    "This schema's operators are not allowed",
                    "Write the operator alone.");
        }
    }

    Refusal notAllowed(String function) {
        return Refusal.of(
                RefusalCode.FUNCTION_NOT_ALLOWED,
                "The function " + Refusal.excerpt(function) + " is unknown or not allowed",
                "Use " + dialect.name()
                        + "'s built-in maths, text, date, JSON, array, aggregate and window functions.");
    }
}
