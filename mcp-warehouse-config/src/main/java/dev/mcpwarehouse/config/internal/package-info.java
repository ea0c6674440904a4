/** Outside the promises of compatibility. */
@NullMarked
package dev.mcpwarehouse.config.internal;

import org.jspecify.annotations.NullMarked;
