package dev.mcpwarehouse.jdbc.internal.text;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV within a size limit, in which a bare {@code NULL} is SQL NULL and nothing else. */
public final class CsvText {
    private static final String NULL = "NULL";

    /** What is kept free for the notes that follow the rows. */
    private static final int ROOM_FOR_NOTES = 250;

    private final StringBuilder buffer = new StringBuilder();
    private final CsvWriter writer = CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quoting())
            .bufferSize(0)
            .build(new Appender());
    private final int room;
    private final Deque<Integer> starts = new ArrayDeque<>();
    private List<? extends @Nullable String> row = List.of();

    /** Rows and notes together stay within {@code longest} characters. */
    public CsvText(int longest) {
        room = longest - Math.min(ROOM_FOR_NOTES, longest * 3 / 4);
    }

    /** Adds a row, or returns false and adds nothing when it does not fit. */
    public boolean add(List<? extends @Nullable String> cells) {
        int before = buffer.length();
        row = cells;
        String[] fields = new String[cells.size()];
        for (int i = 0; i < fields.length; i++) {
            String cell = cells.get(i);
            fields[i] = cell == null ? NULL : Cells.visible(cell);
        }
        writer.writeRecord(fields);
        if (buffer.length() > room) {
            buffer.setLength(before);
            return false;
        }
        starts.push(before);
        return true;
    }

    /** Whether so many characters of notes fit, beyond what is always kept free for them. */
    public boolean hasRoomFor(int characters) {
        return buffer.length() + characters <= room;
    }

    public void removeLast() {
        buffer.setLength(starts.pop());
    }

    /** The rows, then an empty line and the notes when there are any. */
    public String finish(List<String> notes) {
        String rows = buffer.substring(0, Math.max(0, buffer.length() - 1));
        return notes.isEmpty() ? rows : rows + "\n\n" + String.join("\n", notes);
    }

    private final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        /** Spaces at either end are quoted too, since a reader would not see them otherwise. */
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.equals(NULL)
                    ? row.get(field) != null
                    : value.charAt(0) <= ' ' || value.charAt(value.length() - 1) <= ' ';
        }
    }

    /** A {@code StringWriter} takes a lock for every comma. */
    private final class Appender extends Writer {
        @Override
        public void write(int character) {
            buffer.append((char) character);
        }

        @Override
        public void write(String text, int from, int length) {
            if (length == text.length()) {
                buffer.append(text);
            } else {
                buffer.append(text, from, from + length);
            }
        }

        @Override
        public void write(char[] text, int from, int length) {
            buffer.append(text, from, length);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
