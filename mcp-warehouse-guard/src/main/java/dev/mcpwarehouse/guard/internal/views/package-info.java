/** Binds the definitions of views, functions and generated columns, to tell which stored columns each one shows. */
@NullMarked
package dev.mcpwarehouse.guard.internal.views;

import org.jspecify.annotations.NullMarked;
