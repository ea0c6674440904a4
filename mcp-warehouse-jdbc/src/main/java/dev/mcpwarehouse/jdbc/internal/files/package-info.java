/** Makes DuckDB views of data files. DuckDB reads each CSV cell as text, and a column gets a type only if all its values prove it. */
@NullMarked
package dev.mcpwarehouse.jdbc.internal.files;

import org.jspecify.annotations.NullMarked;
