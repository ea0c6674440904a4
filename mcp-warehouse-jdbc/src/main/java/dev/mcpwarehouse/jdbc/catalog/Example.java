package dev.mcpwarehouse.jdbc.catalog;

/**
 * A query that a team has proven, and the question that it answers. Search shows it to callers who may run it.
 *
 * @param question at most 1,000 characters
 * @param sql one query of at most 10,000 characters, without parameters
 */
public record Example(String question, String sql) {
    /**
     * Strips both.
     *
     * @throws IllegalArgumentException if either is blank or too long
     */
    public Example {
        question = question.strip();
        sql = sql.strip();
        if (question.isEmpty() || question.length() > 1_000 || sql.isEmpty() || sql.length() > 10_000) {
            throw new IllegalArgumentException(
                    "An example needs a question of up to 1,000 characters, and a query of up to 10,000.");
        }
    }
}
