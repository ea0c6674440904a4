package dev.mcpwarehouse.guard.internal.lex;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Comments are dropped, and each string is {@linkplain Strings respelled}. The driver and the engine then have nothing
 * left to read differently from us.
 */
public final class Lexer {
    private static final int MAX_LENGTH = 1_000_000;
    private static final int MAX_TOKENS = 500_000;

    public static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|?";
    private static final Set<String> STANDARD_OPERATORS =
            Set.of("+", "-", "*", "/", "%", "=", "<", ">", "<=", ">=", "<>", "!=", "||", "=>");
    private static final Pattern PARAMETER = Pattern.compile("(?<![\\w\"`)\\]:]):(?:([A-Za-z_]\\w*+)|\"([^\"]++)\")");
    private static final Pattern ORDINAL = Pattern.compile("[#$][1-9]\\d{0,5}(?![\\w$])");

    private final String sql;
    private final Dialect dialect;
    private final Author author;
    private final Strings strings;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private boolean ended;

    /** How many brackets of MATCH_RECOGNIZE's PATTERN are open. Its symbols are not SQL's. */
    private int patternDepth;

    private Lexer(String sql, Dialect dialect, Author author) {
        this.sql = sql;
        this.dialect = dialect;
        this.author = author;
        strings = new Strings(sql, dialect);
    }

    /** Returns the tokens of the one statement in {@code sql}. Only a definition keeps its semicolons. */
    public static Tokens lex(String sql, Dialect dialect, Author author) {
        return new Lexer(sql, dialect, author).run();
    }

    private Tokens run() {
        if (sql.length() > MAX_LENGTH) {
            throw tooLong("1,000,000 characters");
        }
        at = firstNonText(sql);
        if (at >= 0) {
            throw badCharacter();
        }
        at = sql.startsWith("\uFEFF") ? 1 : 0;
        while (at < sql.length()) {
            char c = sql.charAt(at);
            if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f') {
                at++;
            } else if (c == ';' && author != Author.DATABASE) {
                ended = !tokens.isEmpty();
                at++;
            } else if (startsComment(at)) {
                skipComment();
            } else if (ended) {
                throw Refusal.of(
                        RefusalCode.MULTIPLE_STATEMENTS,
                        "The text holds more than one statement",
                        "Send one query at a time.");
            } else {
                token(c);
            }
        }
        if (tokens.isEmpty()) {
            throw Refusal.of(RefusalCode.NOT_A_QUERY, "The query is empty", "Send one SELECT statement.");
        }
        return new Tokens(sql, tokens);
    }

    /** Drivers cut text at a NUL, and turn half a surrogate pair into a question mark. Returns -1 if there is neither. */
    static int firstNonText(String text) {
        int i = 0;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                return i;
            }
            i += Character.charCount(c);
        }
        return -1;
    }

    private void token(char c) {
        if (c == '_' || Character.isLetter(sql.codePointAt(at))) {
            word();
        } else if ((patternDepth > 0 || (c == '(' && opensPattern())) && "(){}|*+?^$-".indexOf(c) >= 0) {
            patternDepth += c == '(' ? 1 : c == ')' ? -1 : 0;
            symbol(
                    c == '(' || c == ')' ? Token.Kind.PUNCTUATION : Token.Kind.OPERATOR,
                    sql.startsWith("{-", at) || sql.startsWith("-}", at) ? 2 : 1);
        } else if (strings.isQuote(c)) {
            string(strings.quoted(at, at));
        } else if (c == (dialect.has(Syntax.BACKTICK_NAMES) ? '`' : '"')) {
            quotedName(c);
        } else if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)) && !followsName())) {
            add(Numbers.read(sql, at, dialect));
        } else if ((c == ':' && parameter()) || ((c == '#' || c == '$') && ordinal(c))) {
            return;
        } else if (c == '$') {
            string(strings.dollars(at).orElseThrow(() -> isDigit(charAt(at + 1)) ? parameter(at) : badCharacter()));
        } else if ("()[],.:;".indexOf(c) >= 0 || ((c == '{' || c == '}') && dialect.has(Syntax.BRACE_LITERALS))) {
            symbol(Token.Kind.PUNCTUATION, sql.startsWith("::", at) || sql.startsWith(":=", at) ? 2 : 1);
        } else if (c == '?' && author == Author.GUARD && !isKnown("?")) {
            add(Token.Kind.PARAMETER, "?", "", at + 1);
        } else if (OPERATOR_CHARACTERS.indexOf(c) >= 0) {
            operator();
        } else {
            throw badCharacter();
        }
    }

    private boolean opensPattern() {
        return !tokens.isEmpty()
                && tokens.get(tokens.size() - 1).is("pattern")
                && dialect.words(Vocabulary.KEYWORDS).contains("match_recognize");
    }

    private boolean followsName() {
        Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
        return last != null && last.isName() && last.end() == at && dialect.has(Syntax.DIGIT_NAMES);
    }

    private boolean parameter() {
        Matcher parameter = PARAMETER.matcher(sql).useTransparentBounds(true).region(at, sql.length());
        if (!author.hasParameters() || !parameter.lookingAt()) {
            return false;
        }
        add(Token.Kind.PARAMETER, requireNonNullElse(parameter.group(1), parameter.group(2)), "", parameter.end());
        return true;
    }

    /** In the body of a function, {@code $1} is its argument. */
    private boolean ordinal(char sign) {
        Matcher ordinal = ORDINAL.matcher(sql).region(at, sql.length());
        boolean column = dialect.has(sign == '#' ? Syntax.HASH_ORDINALS : Syntax.DOLLAR_ORDINALS);
        if (!(column || (sign == '$' && author == Author.DATABASE)) || !ordinal.lookingAt()) {
            return false;
        }
        add(column ? Token.Kind.ORDINAL : Token.Kind.PARAMETER, ordinal.group(), "", ordinal.end());
        return true;
    }

    private boolean startsComment(int i) {
        return switch (sql.charAt(i)) {
            case '-' -> charAt(i + 1) == '-' && (charAt(i + 2) <= ' ' || !dialect.has(Syntax.MYSQL_COMMENTS));
            case '/' -> charAt(i + 1) == '*' || (charAt(i + 1) == '/' && dialect.has(Syntax.SLASH_COMMENTS));
            case '#' -> dialect.has(Syntax.HASH_COMMENTS);
            default -> false;
        };
    }

    private void skipComment() {
        if (!sql.startsWith("/*", at)) {
            while (at < sql.length() && charAt(at) != '\n' && charAt(at) != '\r') {
                at++;
            }
            return;
        }
        if (dialect.has(Syntax.MYSQL_COMMENTS) && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at))) {
            throw Refusal.unsupported(at, "The database would run this comment", "Write the SQL without it.");
        }
        int i = at + 2;
        for (int depth = 1; depth > 0; ) {
            if (i >= sql.length()) {
                throw Refusal.unsupported(
                        at, "This comment is never closed", "Expected */ before the end of the query.");
            } else if (sql.startsWith("*/", i)) {
                depth--;
                i += 2;
            } else if (sql.startsWith("/*", i) && dialect.has(Syntax.NESTED_COMMENTS)) {
                depth++;
                i += 2;
            } else {
                i++;
            }
        }
        at = i;
    }

    private void word() {
        int end = wordEnd(sql, at);
        String text = sql.substring(at, end);
        String key = Name.asciiLower(text);
        if (key.equals("u")
                && (sql.startsWith("&'", end) || sql.startsWith("&\"", end))
                && dialect.has(Syntax.UNICODE_ESCAPES)) {
            unicode(end + 1);
        } else if (strings.isQuote(charAt(end)) && strings.isPrefix(key)) {
            string(strings.quoted(at, end));
        } else if (!isAscii(key) && isAscii(key.toUpperCase(Locale.ROOT))) {
            // An engine that folds by Unicode rules could take a dotless i or a long s for part of a keyword.
            name(dialect.fold(text), end);
        } else {
            requireOwnName(text);
            add(Token.Kind.WORD, text, key, end);
        }
    }

    private static boolean isAscii(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) >= 128) {
                return false;
            }
        }
        return true;
    }

    private void unicode(int opening) {
        char quote = sql.charAt(opening);
        int end = closingQuote(opening) + 1;
        UnicodeEscapes.Decoded decoded = UnicodeEscapes.decode(unquoted(opening, end), sql, at, end);
        if (quote == '"') {
            name(decoded.text(), decoded.end());
        } else {
            string(strings.of(decoded.text(), decoded.end()));
        }
    }

    static int wordEnd(String sql, int start) {
        int end = start;
        while (continuesWord(sql, end)) {
            end += Character.charCount(sql.codePointAt(end));
        }
        return end;
    }

    static boolean continuesWord(String sql, int i) {
        int c = i < sql.length() ? sql.codePointAt(i) : ' ';
        return Character.isLetterOrDigit(c)
                || c == '_'
                || c == '$'
                || Character.getType(c) == Character.NON_SPACING_MARK
                || Character.getType(c) == Character.COMBINING_SPACING_MARK;
    }

    private int closingQuote(int opening) {
        char quote = sql.charAt(opening);
        int end = opening;
        do {
            end = sql.indexOf(quote, end + 1) + 1;
            if (end == 0) {
                throw Refusal.unsupported(
                        at, "This quote is never closed", "Expected " + quote + " before the end of the query.");
            }
        } while (charAt(end) == quote);
        return end - 1;
    }

    private String unquoted(int opening, int end) {
        String quote = sql.substring(opening, opening + 1);
        return sql.substring(opening + 1, end - 1).replace(quote + quote, quote);
    }

    private void quotedName(char quote) {
        int end = closingQuote(at) + 1;
        String name = unquoted(at, end);
        if (!author.mayUseAnyName() && !isSafeInQuotes(name, dialect)) {
            throw Refusal.unsupported(at, "This name holds an escape", "Write the characters themselves.");
        }
        String[] parts = quote == '`' && dialect.has(Syntax.PATH_NAMES) ? name.split("\\.", -1) : new String[] {name};
        for (int i = 0; i < parts.length - 1; i++) {
            name(parts[i], at + parts[i].length() + (i == 0 ? 1 : 0));
            symbol(Token.Kind.PUNCTUATION, 1);
        }
        name(parts[parts.length - 1], end);
    }

    /** Some engines and drivers read escapes in backticks, and Spark fills in <code>${settings}</code>. */
    public static boolean isSafeInQuotes(String name, Dialect dialect) {
        return !dialect.has(Syntax.BACKTICK_NAMES)
                || !(name.contains("\\")
                        || name.contains("${")
                        || (name.contains("`") && dialect.has(Syntax.PATH_NAMES)));
    }

    private void name(String name, int end) {
        if (name.isEmpty()) {
            throw Refusal.unsupported(at, "A quoted name is empty", "Write the empty string as ''.");
        }
        requireOwnName(name);
        add(Token.Kind.QUOTED, name, "", end);
    }

    private void requireOwnName(String name) {
        if (!author.mayUseAnyName() && isReserved(name)) {
            throw Refusal.unsupported(
                    at, "Names that start with " + Name.RESERVED_PREFIX + " are reserved", "Choose another name.");
        }
    }

    public static boolean isReserved(String name) {
        return name.regionMatches(true, 0, Name.RESERVED_PREFIX, 0, Name.RESERVED_PREFIX.length());
    }

    private void operator() {
        int end = at + 1;
        // No known operator is this long, so the rest of a longer run need not be read.
        while (end < at + 8 && OPERATOR_CHARACTERS.indexOf(charAt(end)) >= 0 && !startsComment(end)) {
            end++;
        }
        if (end > at + 1 && charAt(end - 1) == '#' && isDigit(charAt(end)) && dialect.has(Syntax.HASH_ORDINALS)) {
            end--;
        }
        String run = sql.substring(at, end);
        if (!dialect.has(Syntax.OPERATOR_RUNS)) {
            while (run.length() > 1 && !isKnown(run)) {
                run = run.substring(0, run.length() - 1);
            }
        } else if (run.chars().allMatch(c -> "+-*/<>=".indexOf(c) >= 0)) {
            // PostgreSQL gives the trailing signs of such a run to the operand, as in a<-1.
            while (run.length() > 1 && (run.endsWith("+") || run.endsWith("-"))) {
                run = run.substring(0, run.length() - 1);
            }
        }
        if (!isKnown(run)) {
            throw run.endsWith("?")
                    ? parameter(at)
                    : Refusal.unsupported(
                            at,
                            "The operator " + run + " is not supported",
                            "Use a standard operator or a function, and put a space between two operators.");
        }
        symbol(Token.Kind.OPERATOR, run.length());
    }

    private boolean isKnown(String operator) {
        return STANDARD_OPERATORS.contains(operator)
                || dialect.words(Vocabulary.OPERATORS).contains(operator);
    }

    private void symbol(Token.Kind kind, int length) {
        String symbol = sql.substring(at, at + length);
        add(kind, symbol, symbol, at + length);
    }

    private void string(Strings.Literal string) {
        add(Token.Kind.STRING, string.text(), "", string.end());
    }

    private void add(Token.Kind kind, String text, String key, int end) {
        add(new Token(kind, text, key, new Place(at, end)));
    }

    private void add(Token token) {
        if (tokens.size() == MAX_TOKENS) {
            throw tooLong("500,000 tokens");
        }
        tokens.add(token);
        at = token.end();
    }

    private char charAt(int i) {
        return i < sql.length() ? sql.charAt(i) : ' ';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** The refusal of {@code ?}, {@code $1} or {@code :name}: parameters belong to the guard's own bindings. */
    public static Refusal parameter(int offset) {
        return Refusal.unsupported(offset, "Parameters are not supported", "Write the value into the query.");
    }

    private Refusal badCharacter() {
        int c = sql.codePointAt(at);
        String name = String.format(Locale.ROOT, "U+%04X", c) + (c > ' ' && c < 127 ? " " + (char) c : "");
        return Refusal.unsupported(
                at,
                "The character " + name + " is not allowed here",
                "Send bare SQL with plain spaces, 'single quotes' for text and "
                        + (dialect.has(Syntax.BACKTICK_NAMES) ? "`backticks`" : "\"double quotes\"") + " for names.");
    }

    private static Refusal tooLong(String limit) {
        return Refusal.tooLarge("The query is longer than " + limit, "Shorten or split it.");
    }
}
