package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells a file from a pattern of files. */
public final class DataPaths {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private DataPaths() {}

    public static boolean isPattern(Path path) {
        return WILDCARD.matcher(path.toString()).find();
    }

    /** The folder that holds all that a pattern matches. */
    public static Path folder(Path pattern) {
        Path folder = pattern;
        while (isPattern(folder)) {
            folder = requireNonNull(folder.getParent());
        }
        return folder;
    }
}
