package dev.mcpwarehouse.jdbc.internal.tools;

import java.util.regex.Pattern;

/**
 * What a warehouse's tools, prompts and addresses are called. All that names one of them asks here, so that a prefix reaches it.
 *
 * @param about what the warehouse holds, for a model that must choose among several
 */
public record ToolNames(String warehouse, String prefix, String about) {
    public static final String USUAL_WAREHOUSE = "wh";

    /** A usual name that stands as a word of ours, and not as a part of a caller's SQL. */
    private static final Pattern MENTION = Pattern.compile(
            "(?<![^ (])(run_sql|search_tables|list_tables|describe_table|list_metrics|query_metrics|find_values|explain_sql|export_query|chart_query)(?![^ .,:;)\\n])");

    /** The names of a warehouse among others, which its prefix then stands for in addresses and audit records. */
    public ToolNames with(String newPrefix, String newAbout) {
        return new ToolNames(
                newPrefix.isEmpty() ? warehouse : newPrefix.replaceFirst("[_.-]+$", ""), newPrefix, newAbout);
    }

    /** The name of a tool, a prompt or a template. */
    String of(String usual) {
        return prefix + usual;
    }

    String title(String usual) {
        return prefix.isEmpty() ? usual : usual + " (" + warehouse + ")";
    }

    /** Words of ours, which were written with the tools' usual names. Never give it data. */
    public String hint(String text) {
        return prefix.isEmpty() ? text : MENTION.matcher(text).replaceAll(prefix + "$1");
    }

    String describe(String text) {
        return hint(text)
                + (about.isEmpty()
                        ? ""
                        : " " + (prefix.isEmpty() ? "This warehouse" : "The warehouse " + warehouse) + ": " + about);
    }

    /** The start of an address that has the warehouse's name only among several warehouses. */
    String address(String scheme) {
        return scheme + "://" + (prefix.isEmpty() ? "" : warehouse + "/");
    }
}
