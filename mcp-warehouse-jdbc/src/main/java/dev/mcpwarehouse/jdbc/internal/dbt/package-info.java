/** Reads dbt's semantic layer from {@code semantic_manifest.json} or {@code manifest.json}, in the forms of dbt 1.6 to 1.12. */
@NullMarked
package dev.mcpwarehouse.jdbc.internal.dbt;

import org.jspecify.annotations.NullMarked;
