/** Fits metrics to one caller's catalog, and compiles a request to a {@code Plan} and then to SQL, which goes through the door like any other. */
@NullMarked
package dev.mcpwarehouse.jdbc.internal.metric;

import org.jspecify.annotations.NullMarked;
