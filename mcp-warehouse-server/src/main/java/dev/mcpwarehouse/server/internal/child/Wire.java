package dev.mcpwarehouse.server.internal.child;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages between the two processes. A message is a list of nulls, strings, numbers, booleans and further lists. */
final class Wire {
    /** Longer text goes in pieces, since a channel keeps a native buffer as large as its largest write. */
    private static final int PIECE_CHARS = 16_384;

    private final DataInputStream in;
    private final DataOutputStream out;

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = new DataOutputStream(new BufferedOutputStream(out));
    }

    Wire(SocketChannel channel) {
        this(Channels.newInputStream(channel), Channels.newOutputStream(channel));
    }

    static boolean carries(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof BigDecimal;
    }

    /** How a method of JDBC is named in a message. */
    static String key(Method method) {
        return method.getName() + Arrays.toString(method.getParameterTypes());
    }

    void send(List<?> message) throws IOException {
        write(message);
        out.flush();
    }

    List<?> receive() throws IOException {
        return (List<?>) requireNonNull(read());
    }

    private void write(@Nullable Object value) throws IOException {
        if (value == null) {
            out.write('0');
        } else if (value instanceof List<?> list) {
            out.write('[');
            out.writeInt(list.size());
            for (Object item : list) {
                write(item);
            }
        } else {
            out.write(
                    value instanceof BigDecimal
                            ? 'N'
                            : value.getClass().getSimpleName().charAt(0));
            String text = value.toString();
            out.writeInt(text.length());
            for (int from = 0; from < text.length(); from += PIECE_CHARS) {
                int end = Math.min(text.length(), from + PIECE_CHARS);
                ByteBuffer piece = ByteBuffer.allocate(2 * (end - from));
                piece.asCharBuffer().put(text, from, end);
                out.write(piece.array());
            }
        }
    }

    private @Nullable Object read() throws IOException {
        byte kind = in.readByte();
        if (kind == '0') {
            return null;
        }
        int size = in.readInt();
        if (kind == '[') {
            List<@Nullable Object> list = new ArrayList<>(size);
            while (list.size() < size) {
                list.add(read());
            }
            return list;
        }
        StringBuilder text = new StringBuilder(size);
        while (text.length() < size) {
            byte[] piece = new byte[2 * Math.min(PIECE_CHARS, size - text.length())];
            in.readFully(piece);
            text.append(ByteBuffer.wrap(piece).asCharBuffer().toString());
        }
        return switch (kind) {
            case 'I' -> Integer.valueOf(text.toString());
            case 'L' -> Long.valueOf(text.toString());
            case 'D' -> Double.valueOf(text.toString());
            case 'B' -> Boolean.valueOf(text.toString());
            case 'N' -> new BigDecimal(text.toString());
            default -> text.toString();
        };
    }
}
