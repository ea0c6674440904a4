/** The auto-configuration. Each optional library has a class of its own, which is loaded only where that library is. */
@NullMarked
package dev.mcpwarehouse.spring.internal;

import org.jspecify.annotations.NullMarked;
