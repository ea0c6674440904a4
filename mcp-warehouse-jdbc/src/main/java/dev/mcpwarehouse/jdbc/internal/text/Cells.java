package dev.mcpwarehouse.jdbc.internal.text;

import java.util.HexFormat;

/** Makes untrusted text safe to show: bounded, and with nothing in it that a reader cannot see. */
public final class Cells {
    private Cells() {}

    /** The text, or its first {@code longest} characters and a count of the rest. */
    public static String cut(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        int missing = text.codePointCount(0, text.length()) - longest;
        if (missing <= 0) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, longest)) + "…[cut: "
                + Words.count(missing, "more character") + "]";
    }

    /** The text with each control or invisible character but tab and newline written as an escape. */
    public static String visible(String text) {
        int plain = 0;
        while (plain < text.length() && text.charAt(plain) >= ' ' && text.charAt(plain) < 0x7f) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (!isInvisible(point)) {
                shown.appendCodePoint(point);
            } else if (Character.isBmpCodePoint(point)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                shown.append("\\U").append(HexFormat.of().toHexDigits(point));
            }
        });
        return shown.toString();
    }

    /** Like {@link #visible}, with newlines escaped too, so that a name cannot start a line of its own. */
    public static String name(String text) {
        return visible(text).replace("\n", "\\u000a");
    }

    /** Like {@link #visible}, on one line and cut: for a comment that stands among lines of our own. */
    public static String line(String text, int longest) {
        return visible(cut(text.strip().replaceAll("\\s+", " "), longest));
    }

    private static boolean isInvisible(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL -> point != '\t' && point != '\n';
            case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE -> true;
            default -> isIgnorable(point);
        };
    }

    /** Unicode's other default-ignorable characters, less the selector that makes a symbol an emoji. */
    private static boolean isIgnorable(int point) {
        return point == 0x034f
                || point == 0x115f
                || point == 0x1160
                || point == 0x17b4
                || point == 0x17b5
                || (point >= 0x180b && point <= 0x180f)
                || point == 0x3164
                || (point >= 0xfe00 && point < 0xfe0f)
                || point == 0xffa0
                || (point >= 0xe0000 && point <= 0xe0fff);
    }

    /** A value as a query writes it, on one line and cut short. */
    public static String quoted(String value) {
        return "'" + visible(cut(value, 60)).replace("'", "''").replace("\n", "\\n") + "'";
    }
}
