package dev.mcpwarehouse.config.internal.yaml;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts, durations and sizes as people type them. A duration or a size needs its unit: a bare 5 is ambiguous. */
final class Quantities {
    private static final String DIGITS = "(?:[1-9]\\d{0,2}(?:[,_]\\d{3}){1,6}|\\d{1,20})";
    private static final Pattern COUNT = Pattern.compile(DIGITS);
    private static final Pattern TERM = Pattern.compile("\\h*(" + DIGITS + "(?:\\.\\d{1,9})?)\\h*([a-z]+)");

    private Quantities() {}

    static int count(String text) {
        return (int) count(text, Integer.MAX_VALUE);
    }

    static long count(String text, long most) {
        BigDecimal number = COUNT.matcher(text.strip()).matches() ? number(text.strip()) : BigDecimal.ZERO;
        if (number.signum() == 0 || number.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw expected("a whole number from 1 to " + most, text);
        }
        return number.longValueExact();
    }

    static Duration duration(String text) {
        return Duration.ofMillis(sum(text, Quantities::millisIn, "a time above zero with its unit, like 500ms or 5s"));
    }

    static long bytes(String text) {
        return sum(text, Quantities::bytesIn, "a size above zero with its unit, like 500MB or 10 GiB");
    }

    /** Adds up terms such as {@code 1m 30s}. {@code unit} gives 0 for a word that it does not know. */
    private static long sum(String text, ToLongFunction<String> unit, String expectation) {
        String terms = text.strip().toLowerCase(Locale.ROOT);
        Matcher term = TERM.matcher(terms);
        BigDecimal total = BigDecimal.ZERO;
        for (int at = 0; at < terms.length(); at = term.end()) {
            long factor = term.region(at, terms.length()).lookingAt() ? unit.applyAsLong(term.group(2)) : 0;
            if (factor == 0) {
                throw expected(expectation, text);
            }
            total = total.add(number(term.group(1)).multiply(BigDecimal.valueOf(factor)));
        }
        if (total.signum() == 0 || total.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw expected(expectation, text);
        }
        return total.setScale(0, RoundingMode.UP).longValueExact();
    }

    private static long millisIn(String unit) {
        return switch (unit) {
            case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1_000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default -> 0;
        };
    }

    private static long bytesIn(String unit) {
        return switch (unit) {
            case "b", "byte", "bytes" -> 1;
            case "k", "kb" -> 1_000L;
            case "m", "mb" -> 1_000_000L;
            case "g", "gb" -> 1_000_000_000L;
            case "t", "tb" -> 1_000_000_000_000L;
            case "ki", "kib" -> 1L << 10;
            case "mi", "mib" -> 1L << 20;
            case "gi", "gib" -> 1L << 30;
            case "ti", "tib" -> 1L << 40;
            default -> 0;
        };
    }

    private static BigDecimal number(String digits) {
        return new BigDecimal(digits.replace(",", "").replace("_", ""));
    }

    private static IllegalArgumentException expected(String expectation, String text) {
        return new IllegalArgumentException("Expected " + expectation + ", but got '" + text + "'.");
    }
}
