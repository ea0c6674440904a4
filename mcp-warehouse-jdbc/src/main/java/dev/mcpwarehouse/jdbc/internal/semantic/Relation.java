package dev.mcpwarehouse.jdbc.internal.semantic;

/**
 * A table as a definition names it.
 *
 * @param database what comes first where names have three parts, or the empty string
 */
public record Relation(String database, String name) {
    public String typed(boolean withDatabase) {
        return withDatabase && !database.isEmpty() ? database + "." + name : name;
    }
}
