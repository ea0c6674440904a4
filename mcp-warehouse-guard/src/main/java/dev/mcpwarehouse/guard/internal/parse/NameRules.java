package dev.mcpwarehouse.guard.internal.parse;

import static java.util.stream.Collectors.toCollection;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Lexer;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.lex.WordLists;
import dev.mcpwarehouse.guard.internal.tree.Alias;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.TypeName;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names and aliases. */
final class NameRules extends Rules {
    private static final int MOST_PARTS = 8;
    private static final Set<String> ENDS_ITEM = Set.of(",", ")", "from", "where", "on", "join", "group", "order", ";");
    private static final Pattern DASHED_PATH =
            Pattern.compile("\\w++(?:-\\w++){0,20}+(?:\\.\\w++(?:-\\w++){0,20}+){0,3}+");

    NameRules(Parser parser) {
        super(parser);
    }

    /** Returns whether a token can be the name of a column or a table, with nothing before it to say so. */
    boolean isIdentifier(Token token) {
        return token.isName() && !(WordLists.STRUCTURAL.contains(token.key()) && isReserved(token));
    }

    Name identifier(String what) {
        Token token = in.peek();
        if (dialect.words(Vocabulary.SESSION_WORDS).contains(token.key())) {
            throw Refusal.of(
                    RefusalCode.FUNCTION_NOT_ALLOWED,
                    "The function " + token.text() + " is not allowed",
                    "If you mean a table or column of that name, quote it.");
        }
        if (!isIdentifier(token)) {
            throw in.expected(what);
        }
        return label();
    }

    /** Any word, where only a name can stand. */
    Name label() {
        String key = in.peek().key();
        return name(isReserved(in.peek())
                || WordLists.AMBIGUOUS.contains(key)
                || in.has(key)
                || dialect.words(Vocabulary.SESSION_WORDS).contains(key));
    }

    /** A name whose quoting would change its meaning, as that of a function, a type or a document's key. */
    Name asTyped() {
        return name(false);
    }

    /** A name after a dot. */
    Name member() {
        return name(isReserved(in.peek()) && !dialect.has(Syntax.COLON_PATHS));
    }

    private Name name(boolean quote) {
        if (!in.peek().isName()) {
            throw in.expected("a name");
        }
        Token token = in.next();
        return quote
                ? new Name(dialect.fold(token.text()), true, token.place())
                : new Name(token.text(), token.kind() == Token.Kind.QUOTED, token.place());
    }

    /** {@code first (. name)*}, up to a name that is called */
    List<Name> dotted(Name first) {
        List<Name> parts = new ArrayList<>(2);
        parts.add(first);
        while (in.sees(".") && in.peek(1).isName() && !opensArguments(2)) {
            if (parts.size() == MOST_PARTS) {
                throw Refusal.unsupported(in.peek().start(), "This name has too many parts", "Expected table.column.");
            }
            in.next();
            parts.add(member());
        }
        return parts;
    }

    /** {@code (+)} marks the optional side of an outer join. */
    private boolean opensArguments(int ahead) {
        return in.peek(ahead).is("(") && in.length(ahead, "( + )") == 0;
    }

    /** Returns whether {@code name (. name)* (} stands here. */
    boolean seesCall() {
        int last = 0;
        while (last < 2 * MOST_PARTS
                && in.peek(last + 1).is(".")
                && in.peek(last + 2).isName()) {
            last += 2;
        }
        return in.peek().isName() && opensArguments(last + 1);
    }

    /** A table's name. BigQuery's may hold dashes and start with digits, so its parts are not tokens. */
    List<Name> table() {
        if (dialect.has(Syntax.PATH_NAMES) && in.peek().kind() == Token.Kind.WORD) {
            String source = in.tokens.source();
            int start = in.peek().start();
            Matcher path = DASHED_PATH.matcher(source).region(start, source.length());
            if (path.lookingAt() && path.group().matches(".*(-|\\.\\d).*")) {
                while (in.peek().kind() != Token.Kind.END && in.peek().end() <= path.end()) {
                    in.next();
                }
                List<Name> parts = Stream.of(path.group().split("\\."))
                        .map(part -> new Name(part, true, new Place(start, path.end())))
                        .collect(toCollection(ArrayList::new));
                parts.addAll(dotted(parts.remove(parts.size() - 1)));
                return parts;
            }
        }
        List<Name> name = dotted(identifier("a table's name or a subquery"));
        // Snowflake's database..table leaves out the schema PUBLIC.
        if (name.size() == 1 && dialect.has(Syntax.DOLLAR_ORDINALS) && in.take(". .")) {
            name.add(new Name("PUBLIC", false, name.get(0).place()));
            name.add(member());
        }
        return name;
    }

    /** {@code ( name (, name)* )} */
    List<Name> columns() {
        in.expect("(");
        List<Name> columns = in.list(this::label);
        in.close(")");
        return columns;
    }

    /** {@code [AS] name}, where the name may be a string */
    @Nullable
    Name alias() {
        boolean as = in.take("as");
        if (in.peek().kind() == Token.Kind.STRING && (as || dialect.has(Syntax.STRING_LABELS))) {
            return fromString();
        }
        return as || seesBareAlias() ? label() : null;
    }

    Name fromString() {
        String literal = in.peek().text();
        String text = literal.substring(1, literal.length() - 1).replace("''", "'");
        if (!literal.startsWith("'")
                || text.isEmpty()
                || (text.contains("\\") && dialect.has(Syntax.BACKSLASH_ESCAPES))
                || Lexer.isReserved(text)
                || !Lexer.isSafeInQuotes(text, dialect)) {
            throw in.expected("a name");
        }
        return new Name(text, true, in.next().place());
    }

    /** DuckDB's {@code name:} before an item */
    @Nullable
    Name prefixAlias() {
        if (!dialect.has(Syntax.PREFIX_ALIASES) || !in.peek(1).is(":")) {
            return null;
        }
        Name name = in.peek().kind() == Token.Kind.STRING ? fromString() : label();
        in.next();
        return name;
    }

    /** {@code [AS] name [( column [type] (, column [type])* )]}, where the brackets may stand without a name */
    @Nullable
    Alias tableAlias() {
        boolean nameless = in.sees("as (") || (in.sees("(") && dialect.has(Syntax.LATERAL_VIEWS));
        Name name = nameless ? null : alias();
        if (nameless) {
            in.take("as");
        } else if (name == null) {
            return null;
        } else if (!in.sees("(")) {
            return Alias.of(name);
        }
        boolean typed = !in.peek(2).is(",") && !in.peek(2).is(")");
        List<TypeName> types = new ArrayList<>();
        in.expect("(");
        List<Name> columns = in.list(() -> {
            Name column = label();
            if (typed) {
                types.add(parser.types.type());
            }
            return column;
        });
        in.close(")");
        return new Alias(name, columns, types);
    }

    /** Returns whether a word here is an alias without AS, and not the start of what follows an item. */
    boolean seesBareAlias() {
        Token token = in.peek();
        if (token.kind() != Token.Kind.WORD) {
            return token.kind() == Token.Kind.QUOTED;
        }
        Token next = in.peek(1);
        if (isReserved(token) || (SyntaxErrors.WRITES.contains(token.key()) && next.isName())) {
            return false;
        }
        return next.kind() == Token.Kind.END
                || next.is(",")
                || next.is(")")
                || !(startsClause(0)
                        || parser.from.seesJoin()
                        || parser.options.seesOption()
                        || parser.reshapes.seesReshape());
    }

    /** Returns whether a word some way ahead starts a clause, though the dialect may not reserve it. */
    boolean startsClause(int ahead) {
        Token next = in.peek(ahead + 1);
        return switch (in.peek(ahead).key()) {
            case "limit", "offset", "fetch" -> !ENDS_ITEM.contains(next.key());
            case "window" -> next.isName() && in.peek(ahead + 2).is("as");
            case "sort", "cluster", "distribute", "connect" -> next.is("by");
            case "start" -> next.is("with");
            case "qualify", "exclude" -> in.has(in.peek(ahead).key()) && !ENDS_ITEM.contains(next.key());
            case "nulls" -> next.is("first") || next.is("last");
            case "for", "with", "using", "as", "into" -> true;
            default -> false;
        };
    }
}
