package dev.mcpwarehouse.guard.internal.print;

import dev.mcpwarehouse.guard.internal.tree.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Leads from a position in the SQL that runs back to the caller's text. */
public final class SourceMap {
    private final List<Piece> pieces = new ArrayList<>();

    private record Piece(int start, int end, Place source) {}

    void add(int start, int end, Place source) {
        if (source.isKnown()) {
            pieces.add(new Piece(start, end, source));
        }
    }

    public OptionalInt sourceOffset(int offset) {
        return pieces.stream()
                .filter(piece -> piece.start() <= offset && offset < piece.end())
                .mapToInt(piece -> piece.source().start()
                        + (piece.source().end() - piece.source().start() == piece.end() - piece.start()
                                ? offset - piece.start()
                                : 0))
                .findFirst();
    }
}
