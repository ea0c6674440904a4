/** The only code that knows JSqlParser. */
@NullMarked
package dev.mcpwarehouse.guard.internal.second;

import org.jspecify.annotations.NullMarked;
