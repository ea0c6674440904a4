/** Data files that DuckDB serves as views, and how to read them. */
@NullMarked
package dev.mcpwarehouse.jdbc.file;

import org.jspecify.annotations.NullMarked;
