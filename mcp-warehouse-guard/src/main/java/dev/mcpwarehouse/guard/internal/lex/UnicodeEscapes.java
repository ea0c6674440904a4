package dev.mcpwarehouse.guard.internal.lex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code U&'d\0061ta'} and {@code U&"d\0061ta"}. They are sent as the characters that they stand for. */
final class UnicodeEscapes {
    private static final Pattern CHOICE = Pattern.compile("(?i)\\s*+uescape\\s*+'([^\\p{XDigit}+'\"\\s])'");

    private UnicodeEscapes() {}

    /** The characters, and the offset after the UESCAPE clause if there is one. */
    record Decoded(String text, int end) {}

    /** Decodes the content of a token that lies between two offsets. */
    static Decoded decode(String content, String sql, int start, int end) {
        Matcher choice = CHOICE.matcher(sql).region(end, sql.length());
        boolean chosen = choice.lookingAt();
        String escape = Pattern.quote(chosen ? choice.group(1) : "\\");
        String text = Pattern.compile(
                        escape + "(?:(" + escape + ")|(\\p{XDigit}{4})|\\+((?:0\\p{XDigit}|10)\\p{XDigit}{4}))?")
                .matcher(content)
                .replaceAll(found -> {
                    String digits = found.group(2) != null ? found.group(2) : found.group(3);
                    if (digits == null && found.group(1) == null) {
                        throw invalid(start);
                    }
                    return Matcher.quoteReplacement(
                            digits == null ? found.group(1) : Character.toString(Integer.parseInt(digits, 16)));
                });
        if (Lexer.firstNonText(text) >= 0) {
            throw invalid(start);
        }
        return new Decoded(text, chosen ? choice.end() : end);
    }

    private static Refusal invalid(int start) {
        return Refusal.unsupported(
                start,
                "This Unicode escape is not valid",
                "Expected four hexadecimal digits, or + and six, that name a character.");
    }
}
