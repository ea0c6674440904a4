/** The guard's stages, in the order in which {@link dev.mcpwarehouse.guard.internal.Pipeline} runs them. Not public API. */
@NullMarked
package dev.mcpwarehouse.guard.internal;

import org.jspecify.annotations.NullMarked;
