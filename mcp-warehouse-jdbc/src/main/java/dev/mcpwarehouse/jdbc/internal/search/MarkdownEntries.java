package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Heading;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * Cuts Markdown into the pieces that each define one thing. A heading keeps the paragraphs under it, unless it is the title. Any other
 * paragraph, an item of a list, a row of a table and a line that starts in bold or with a bar each stand alone.
 */
final class MarkdownEntries {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    /** Some of the text as it was written, and the level of the heading that starts it. That is zero for the title too. */
    record Piece(String text, int level) {}

    private final String markdown;

    /** The offset at which each piece starts, and its level. */
    private final TreeMap<Integer, Integer> starts = new TreeMap<>(Map.of(0, 0));

    private boolean underTerm;

    private MarkdownEntries(String markdown) {
        this.markdown = markdown;
    }

    /** The pieces, which together are the whole text. */
    static List<Piece> of(String markdown) {
        MarkdownEntries entries = new MarkdownEntries(markdown);
        entries.visitChildren(PARSER.parse(markdown));
        return entries.starts.entrySet().stream()
                .map(start -> new Piece(
                        markdown.substring(
                                start.getKey(),
                                requireNonNullElse(entries.starts.higherKey(start.getKey()), markdown.length())),
                        start.getValue()))
                .toList();
    }

    private void visitChildren(Node parent) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            if (node instanceof Heading heading) {

                underTerm = node.getPrevious() != null || hasPeer(heading);
                start(node.getSourceSpans().get(0), underTerm ? heading.getLevel() : 0);
            } else if (node instanceof ListItem || node instanceof TableRow) {
                block(node.getSourceSpans(), true);
            } else if (node instanceof Paragraph) {
                block(node.getSourceSpans(), !underTerm);
            } else {
                visitChildren(node);
            }
        }
    }

    /** A first heading that no later one equals in level is the title. */
    private static boolean hasPeer(Heading first) {
        return Stream.iterate(first.getNext(), Objects::nonNull, Node::getNext)
                .anyMatch(node -> node instanceof Heading other && other.getLevel() <= first.getLevel());
    }

    private void block(List<SourceSpan> lines, boolean standsAlone) {
        for (int i = 0; i < lines.size(); i++) {
            int offset = lines.get(i).getInputIndex() - lines.get(i).getColumnIndex();
            if ((i == 0 && standsAlone) || markdown.startsWith("**", offset) || markdown.startsWith("|", offset)) {
                start(lines.get(i), 0);
            }
        }
    }

    private void start(SourceSpan span, int level) {
        starts.put(span.getInputIndex() - span.getColumnIndex(), level);
    }
}
