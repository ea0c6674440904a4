package dev.mcpwarehouse.guard.internal.lex;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.tree.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a token that starts with a digit. */
final class Numbers {
    private static final Pattern PLAIN = Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
    private static final Pattern GROUPED =
            Pattern.compile("(?:D(?:\\.(?:D)?+)?+|\\.D)(?:[eE][+-]?D)?".replace("D", "\\d(?:[\\d_]{0,400}\\d)?+\\d*+"));
    private static final Pattern BASED = Pattern.compile("0[xX]\\p{XDigit}++|0b[01]++");
    private static final Pattern SUFFIX = Pattern.compile("(?i)bd|[lsydf]");

    private Numbers() {}

    static Token read(String sql, int start, Dialect dialect) {
        Matcher based = BASED.matcher(sql).region(start, sql.length());
        if (dialect.has(Syntax.HEX_NUMBERS) && based.lookingAt() && !Lexer.continuesWord(sql, based.end())) {
            return new Token(Token.Kind.NUMBER, based.group(), "", new Place(start, based.end()));
        }
        Matcher number = (dialect.has(Syntax.DIGIT_GROUPS) ? GROUPED : PLAIN).matcher(sql);
        int digits = number.region(start, sql.length()).lookingAt() ? number.end() : start;
        int end = Lexer.wordEnd(sql, digits);
        Place place = new Place(start, end);
        String text = sql.substring(start, end);
        boolean suffixed = dialect.has(Syntax.NUMBER_SUFFIXES)
                && SUFFIX.matcher(sql).region(digits, end).matches();
        if ((end == digits || suffixed) && !sql.startsWith(".", end)) {
            return new Token(Token.Kind.NUMBER, text.replace("_", ""), "", place);
        }
        if (dialect.has(Syntax.PATH_NAMES)) {
            return new Token(Token.Kind.DIGITS_AND_LETTERS, text, "", place);
        }
        if (dialect.has(Syntax.DIGIT_NAMES)
                && end > digits
                && sql.substring(start, digits).chars().allMatch(Character::isDigit)) {
            return new Token(Token.Kind.QUOTED, text, "", place);
        }
        throw Refusal.unsupported(
                start,
                "This number runs into the text after it",
                "Write numbers in plain decimal digits, and quote a name that starts with a digit.");
    }
}
