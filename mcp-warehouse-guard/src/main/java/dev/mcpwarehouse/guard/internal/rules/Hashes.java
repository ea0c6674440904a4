package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.parse.Parser;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Mapper;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.verdict.Binding;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the keyed hash of a column. Half of the digest is dropped, so that one hash does not lead to that of a longer value. */
final class Hashes {
    private final Dialect dialect;
    private final Binding salt;
    private final Expr form;

    private Hashes(Dialect dialect, String salt, String form) {
        this.dialect = dialect;
        this.salt = Binding.secret(salt);
        this.form = Parser.expression(form, dialect, Author.POLICY);
    }

    /** Null for a policy that hashes nothing. */
    static @Nullable Hashes of(Policy policy, Dialect dialect) {
        if (policy.everyMask().noneMatch(mask -> mask.kind() == Mask.Kind.HASH)) {
            return null;
        }
        String form = dialect.spell(Idiom.HASH, ":operand");
        if (form.isEmpty()) {
            throw new IllegalArgumentException(
                    dialect.name() + " cannot compute a hash. Use another mask, or give the dialect an Idiom.HASH.");
        }
        return new Hashes(dialect, policy.hashSalt().orElseThrow(), form);
    }

    Expr of(Expr value, String typeName) {
        // Values of this type are equal in any case.
        Expr operand = typeName.toLowerCase(Locale.ROOT).matches("(.*\\.)?citext|varchar_ignorecase")
                ? Expr.Call.of("lower", value)
                : value;
        Expr hash = new Mapper() {
            @Override
            public Node apply(Node node) {
                return node instanceof Expr.Parameter parameter
                        ? parameter.name().equals("salt") ? Claims.parameter(salt, dialect) : operand
                        : Fragment.withoutPlace(node.map(this));
            }
        }.one(form);
        return new Expr.Case(null, List.of(new Expr.Postfix(value, Word.of("IS NOT NULL"))), List.of(hash), null);
    }
}
