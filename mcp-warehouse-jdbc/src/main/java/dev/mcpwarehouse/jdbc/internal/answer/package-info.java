/** What makes an answer right: cautions about a query, and the values that its columns really hold. Every value is read through the door. */
@NullMarked
package dev.mcpwarehouse.jdbc.internal.answer;

import org.jspecify.annotations.NullMarked;
