package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses of the standard's JSON functions. */
final class JsonRules extends Rules {
    private static final String[] WRAPPERS = {
        "without array wrapper",
        "without wrapper",
        "with array wrapper",
        "with wrapper",
        "with conditional array wrapper",
        "with conditional wrapper",
        "with unconditional array wrapper",
        "with unconditional wrapper"
    };
    private static final String[] QUOTES = {
        "keep quotes on scalar string", "omit quotes on scalar string", "keep quotes", "omit quotes"
    };

    JsonRules(Parser parser) {
        super(parser);
    }

    /** {@code [[KEY] key (VALUE | :)] value [FORMAT JSON]} */
    Expr argument(String function) {
        boolean pairs = function.equals("json_object") || function.equals("json_objectagg");
        Parts argument = new Parts(
                pairs
                                && (in.peek(1).kind() == Token.Kind.STRING
                                        || (in.peek(1).isName()
                                                && !in.peek(1).is("value")
                                                && !dialect.has(Syntax.ATTRIBUTE_CALLS)))
                        ? in.any("key")
                        : null);
        argument.add(expression());
        if (pairs && argument.add(in.any("value", ":"))) {
            argument.add(expression());
        }
        argument.add(format());
        return argument.expression();
    }

    private @Nullable Word format() {
        Word format = in.any("format json");
        return format == null ? null : Cursor.join(format, in.any("encoding utf8", "encoding utf16", "encoding utf32"));
    }

    @Nullable
    Word uniqueKeys() {
        return in.any("with unique keys", "without unique keys", "with unique", "without unique", "unique keys");
    }

    /** {@code (PASSING ... | RETURNING type | PATH string | wrapper | quotes | behaviour ON (EMPTY | ERROR | NULL))*} */
    void options(Parts options) {
        while (true) {
            if (options.add(in.any("passing"))) {
                options.add(BracketRules.commas(in.list(
                        () -> new Parts(expression(), format(), in.expect("as"), parser.names.label()).phrase())));
            } else if (options.add(in.any("returning"))) {
                options.add(parser.types.wholeType());
            } else if (options.add(in.any("path"))) {
                options.add(string());
            } else if (options.add(in.any("default"))) {
                options.add(value());
                options.add(in.expect("on empty", "on error"));
            } else if (options.add(in.any(
                    "null", "absent", "error", "true", "false", "unknown", "empty array", "empty object", "empty"))) {
                options.add(in.expect("on empty", "on error", "on null"));
            } else if (!options.add(format())
                    && !options.add(uniqueKeys())
                    && !options.add(in.any(WRAPPERS))
                    && !options.add(in.any(QUOTES))) {
                return;
            }
        }
    }

    /** {@code JSON_TABLE ( document , path options columns options )} */
    Phrase table() {
        Word keyword = in.expect("json_table");
        in.expect("(");
        Expr document = argument("");
        in.expect(",");
        Parts rest = new Parts();
        pathAndColumns(rest);
        options(rest);
        in.expect(")");
        return Phrase.tight(keyword, Expr.Group.round(List.of(document, rest.phrase())));
    }

    /** {@code string [AS name] options COLUMNS ( column (, column)* )} */
    private void pathAndColumns(Parts parts) {
        parts.add(string());
        if (parts.add(in.any("as"))) {
            parts.add(parser.names.label());
        }
        options(parts);
        parts.add(in.expect("columns"));
        parts.add(in.group(this::column));
    }

    /** {@code NESTED [PATH] path columns | name FOR ORDINALITY | name type [EXISTS] options} */
    private Node column() {
        Parts column = new Parts();
        if (in.sees("nested path") || (in.sees("nested") && in.peek(1).kind() == Token.Kind.STRING)) {
            column.add(in.any("nested path", "nested"));
            pathAndColumns(column);
        } else if (column.add(parser.names.label()) && !column.add(in.any("for ordinality"))) {
            column.add(parser.types.wholeType());
            column.add(in.any("exists"));
            options(column);
        }
        return column.phrase();
    }
}
