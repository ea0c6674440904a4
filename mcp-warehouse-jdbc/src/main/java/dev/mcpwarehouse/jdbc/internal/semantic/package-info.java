/** What metrics mean, whether dbt, YAML or Java defined them. Nothing here knows a catalog, a caller or a dialect. */
@NullMarked
package dev.mcpwarehouse.jdbc.internal.semantic;

import org.jspecify.annotations.NullMarked;
