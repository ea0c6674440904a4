package dev.mcpwarehouse.jdbc.internal.files;

/** What keeps a CSV file from being read for certain. It quotes no cell, since it goes to the log. */
final class CsvFault extends IllegalArgumentException {
    CsvFault(String file, Object line, String problem) {
        super(file + ", line " + line + ": " + problem);
    }

    static CsvFault encoding(String file, Object line) {
        return new CsvFault(
                file,
                line,
                "the text is not in the encoding that it is read in. Save the file as UTF-8, or set encoding to latin-1 or utf-16.");
    }
}
